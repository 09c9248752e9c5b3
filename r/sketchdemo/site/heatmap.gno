package site

import (
	"strconv"

	"gno.land/p/nt/svg/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// heatMap draws each row as a band of cells, folded so that it fits a phone,
// with a ring around each of marked. An image cannot see the page's theme, so
// it brings its own background.
func heatMap(rows [][]int64, marked []cell) string {
	const (
		perLine, pitch = 64, 10
		margin, label  = 20, 40 // in whole cells
		ink            = "#f2f2f2"
	)
	shades := []string{"#2c3440", "#414a8c", "#2a788e", "#22a884", "#7ad151", "#fde725"}
	band := label + len(rows[0])/perLine*pitch
	width, height := perLine*pitch+2*margin, len(rows)*band+label+margin
	corner := func(row, column int) (x, y int) {
		return margin + column%perLine*pitch, row*band + label + column/perLine*pitch
	}

	// A shade spans a fixed factor, as a few keys take most of any real stream.
	var peak int64
	for _, row := range rows {
		for _, counter := range row {
			if counter > peak {
				peak = counter
			}
		}
	}
	factor := int64(2)
	for factor*factor*factor*factor*factor <= peak {
		factor++
	}

	// One dashed path a shade, in units of a cell and in short steps: every byte
	// of a picture costs thousands of gas.
	paths, steps := make([]string, len(shades)), make([]string, perLine)
	for gap := range steps {
		steps[gap] = "m" + strconv.Itoa(gap) + " 0h1"
	}
	for r, row := range rows {
		for start := 0; start < len(row); start += perLine {
			x, y := corner(r, start)
			pens := make([]int, len(shades))
			for shade := range paths {
				paths[shade] += "M" + strconv.Itoa(x/pitch) + " " + strconv.Itoa(y/pitch) + ".5"
			}
			for at, counter := range row[start : start+perLine] {
				shade := 0
				for ; counter > 0; counter /= factor {
					shade++
				}
				paths[shade] += steps[at-pens[shade]]
				pens[shade] = at + 1
			}
		}
	}

	canvas := svg.NewCanvas(width, height).WithViewBox(0, 0, width, height)
	canvas.AddStyle("text", "font:20px sans-serif").AddStyle("path", "stroke-width:.9;stroke-dasharray:.9 .1")
	canvas.Append(svg.Rectangle{Width: width, Height: height, RX: 8, RY: 8, Fill: "#161b22"})
	least := int64(0)
	for shade, color := range shades {
		canvas.Append(svg.Path{D: paths[shade], Fill: "none", Attr: svg.BaseAttrs{Stroke: color, Transform: "scale(10)"}})
		x, legend := margin+shade*(width-2*margin)/len(shades), "0"
		if shade > 0 {
			legend = ui.Commas(int(least)) + "+"
		}
		canvas.Append(svg.NewRectangle(x, height-margin-16, 16, 16, color), svg.NewText(x+22, height-margin-1, legend, ink))
		if least *= factor; least == 0 {
			least = 1
		}
	}
	for r := range rows {
		title := "Row " + strconv.Itoa(r)
		if marked != nil {
			c := marked[r]
			title = place(c) + " holds " + ui.Commas(int(c.counter))
			x, y := corner(r, c.column)
			canvas.Append(svg.Circle{CX: x + 4, CY: y + 5, R: 10, Fill: "none", Attr: svg.BaseAttrs{Stroke: "#ff6b6b", StrokeWidth: "4"}})
		}
		canvas.Append(svg.NewText(margin, r*band+label-11, title, ink))
	}
	return canvas.Render("Heat map of the sketch's counters") + "\n\n"
}
