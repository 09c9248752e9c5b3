package pages

// A loop pays 350 to 1,450 gas for each byte, and a comparison or a conversion of
// strings 1 to 30. These functions use the second kind to shorten the first.

// Spans returns the start and the end of stretches of page, outside which each of
// its bytes is the same as in a or as in b.
func Spans(page, a, b string) [][2]int {
	const run = 32 // bytes that are judged together
	size, padding := len(page), Zeros(run)
	page, a, b = page+padding, a+padding, b+padding
	spans, count := make([][2]int, size/(2*run)+1), 0
	for start, end, step := 0, -1, 0; start < size; start += step {
		if part := page[start : start+run]; part == a[start:start+run] || part == b[start:start+run] {
			step = run
			continue
		}
		if start > end {
			spans[count][0], step = start, run
			count++
		} else if step < 16*run && start-spans[count-1][0] >= 4*run { // a long stretch is likely to go on, so look less often
			step *= 2
		}
		end = start + step
		spans[count-1][1] = end
	}
	if count > 0 && spans[count-1][1] > size {
		spans[count-1][1] = size
	}
	return spans[:count]
}

// IsSmall reports whether every byte is under 128. Each is then a rune, and a loop
// over a string's runes costs half as much as one over bytes.
func IsSmall(bytes string) bool {
	runes := []rune(bytes)
	return len(string(runes)) == len(runes)
}
