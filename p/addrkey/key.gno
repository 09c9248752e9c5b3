// Package addrkey gives an account one key, however its address is spelled.
//
// gno accepts four spellings of an address: in lower case or in capitals, with a
// bech32 or a bech32m checksum. The key is the one that cur.Previous gives.
package addrkey

import "errors"

// ErrBadAddress is the error for text that gno's IsValid refuses.
var ErrBadAddress = errors.New("addrkey: an address is g1 and 38 more letters or digits, in one letter case and with no typo")

const (
	length = 40

	// Each symbol stands for its index, which has five bits.
	symbols = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"

	// The checksum's remainder after "g1", and the two that a whole address can leave.
	afterPrefix     = 0x8c07
	bech32, bech32m = 1, 0x2bc830a3
)

// Parse returns the key of the account that text names: its address in lower
// case, with a bech32 checksum. It accepts exactly what gno's IsValid does, and
// returns "" and ErrBadAddress for anything else.
//
// It runs the checksum of BIP 173 itself, since crypto/bech32 takes ten times the gas.
func Parse(text string) (key string, err error) {
	if len(text) != length {
		return "", ErrBadAddress
	}
	if text[0] == 'G' {
		text = swapCase(text) // so a letter that was in lower case is now no symbol
	}
	if text[:2] != "g1" {
		return "", ErrBadAddress
	}

	// The tables are local, since a package's variable costs more to load than to make.
	// A value is a symbol's index plus 32, a mark that other bytes lack.
	values := [256]uint32{
		'q': 32, 'p': 33, 'z': 34, 'r': 35, 'y': 36, '9': 37, 'x': 38, '8': 39,
		'g': 40, 'f': 41, '2': 42, 't': 43, 'v': 44, 'd': 45, 'w': 46, '0': 47,
		's': 48, '3': 49, 'j': 50, 'n': 51, '5': 52, '4': 53, 'k': 54, 'h': 55,
		'c': 56, 'e': 57, '6': 58, 'm': 59, 'u': 60, 'a': 61, '7': 62, 'l': 63,
	}
	// A carry is what the top five of the remainder's 30 bits add as they leave it. To save
	// a mask and a branch for each symbol, it also cancels the mark, and bits 30 and 31.
	carries := [32]uint32{
		0x00000020, 0x7b6a5792, 0xa6508e4d, 0xdd3ad9ff, 0x1ea119da, 0x65cb4e68, 0xb8f197b7, 0xc39bc005,
		0x3d4233fd, 0x4628644f, 0x9b12bd90, 0xe078ea22, 0x23e32a07, 0x58897db5, 0x85b3a46a, 0xfed9f3d8,
		0x2a146293, 0x517e3521, 0x8c44ecfe, 0xf72ebb4c, 0x34b57b69, 0x4fdf2cdb, 0x92e5f504, 0xe98fa2b6,
		0x1756514e, 0x6c3c06fc, 0xb106df23, 0xca6c8891, 0x09f748b4, 0x729d1f06, 0xafa7c6d9, 0xd4cd916b,
	}
	remainder, mark := uint32(afterPrefix), uint32(32)
	for _, symbol := range []byte(text[2:]) {
		remainder = remainder<<5 ^ carries[remainder>>25] ^ values[symbol]
		mark &= values[symbol]
	}
	if mark == 0 {
		return "", ErrBadAddress
	}
	if remainder == bech32 {
		return text, nil
	}
	if remainder != bech32m {
		return "", ErrBadAddress
	}

	// The two checksums differ in the same bits as their remainders.
	respelled, flips := []byte(text), uint32(bech32^bech32m)
	for i := length - 1; flips != 0; i-- {
		respelled[i] = symbols[(values[text[i]]^flips)&31]
		flips >>= 5
	}
	return string(respelled), nil
}

// MustParse is Parse that panics with ErrBadAddress, and so reverts the transaction.
func MustParse(text string) string {
	key, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return key
}

func swapCase(text string) string {
	const caseBit = 'a' - 'A'
	swapped := []byte(text)
	for i, char := range swapped {
		if char >= 'A' { // what lies between and beyond the letters is no symbol either way
			swapped[i] = char ^ caseBit
		}
	}
	return string(swapped)
}
