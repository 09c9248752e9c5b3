package sketchdemo

import (
	"chain/runtime"

	"gno.land/p/sketch/sketchdemo/site/v0"
)

// Render returns the page at path.
func Render(path string) string {
	stream := site.Stream{
		Counts: counts, Seen: seen, Trending: trending, Distinct: distinct,
		SeenCapacity: filterCapacity, Recent: recentArrivals(), Height: runtime.ChainHeight(),
	}
	return stream.Render(path)
}

// recentArrivals returns the latest arrivals, latest first, repeats included.
func recentArrivals() (keys []string) {
	for age, total := int64(1), counts.Total(); age <= recentKeys && age <= total; age++ {
		slot := recent[(total-age)%recentKeys*slotSize:]
		keys = append(keys, string(slot[1:1+int(slot[0])]))
	}
	return keys
}
