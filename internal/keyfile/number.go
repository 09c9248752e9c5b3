package keyfile

// Numbers are read exactly, never through a float, since counts may be money.
// Each error here goes on from the number's name and its cell.

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// MaxDecimals is the greatest power of 10 that a count can hold.
const MaxDecimals = 18

const maxNumberLength = 100 // so that no cell is slow to read

var (
	decimalNumber  = regexp.MustCompile(`^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`) // 7, 12.5 or 1.2E+03
	pointThousands = regexp.MustCompile(`^\+?[1-9]\d{0,2}\.\d{3}$`)                  // 5.000
	largeExponent  = regexp.MustCompile(`[eE]\+?\d`)                                 // 1.23457E+11

	errNoNumber = errors.New("is not a number from 0 up, in plain digits with no unit and no mark for thousands, such as 21000")
	errComma    = errors.New("has a comma, which marks thousands in some countries and decimals in others; save it with no mark for thousands, and with a point before any decimals")
	errTooLarge = fmt.Errorf("is too large; the limit is %d", int64(math.MaxInt64))
)

// count is a cell's number, times 10 to the power of the decimals.
type count struct {
	whole   int64
	dropped *big.Rat // the digits past the decimals, in the cell's own unit; nil if they are all 0
}

func (o Options) parseCount(cell string) (count, error) {
	if whole, err := strconv.ParseInt(cell, 10, 64); err == nil && whole >= 0 && o.Decimals == nil {
		return count{whole: whole}, nil // the usual case, which needs no big numbers
	}
	number, err := parseNumber(cell)
	switch {
	case err != nil:
		return count{}, err
	case o.Counts == Exact && largeExponent.MatchString(cell):
		return count{}, errors.New("may have been rounded by a spreadsheet; save it with all its digits")
	case o.Decimals == nil && pointThousands.MatchString(cell):
		return count{}, errors.New("has a point that may mark thousands; if so save it without that mark, and if it is a decimal point give -decimals: 0 keeps the unit, and 6 turns GNOT into ugnot")
	case o.Decimals == nil && !number.IsInt():
		return count{}, errors.New("has a fraction; give -decimals N to multiply every count by 10^N, such as -decimals 6 to turn GNOT into ugnot")
	}

	unit := unitOf(o.Decimals)
	scaled := new(big.Rat).Quo(number, unit)
	whole := new(big.Int).Quo(scaled.Num(), scaled.Denom())
	if !whole.IsInt64() {
		return count{}, fmt.Errorf("%w, after any -decimals", errTooLarge)
	}
	c := count{whole: whole.Int64()}
	if !scaled.IsInt() {
		c.dropped = new(big.Rat).Sub(number, c.asWritten(o.Decimals))
	}
	return c, nil
}

// asWritten returns the count in its cell's own unit.
func (c count) asWritten(decimals *int) *big.Rat {
	number := big.NewRat(c.whole, 1)
	number.Mul(number, unitOf(decimals))
	if c.dropped != nil {
		number.Add(number, c.dropped)
	}
	return number
}

// unitOf returns what a count of 1 is in a cell.
func unitOf(decimals *int) *big.Rat {
	if decimals == nil {
		return big.NewRat(1, 1)
	}
	return big.NewRat(1, int64(math.Pow10(*decimals))) // a float holds these powers exactly
}

func parseHeight(cell string) (int64, error) {
	if whole, err := strconv.ParseInt(cell, 10, 64); err == nil && whole >= 0 {
		return whole, nil
	}
	number, err := parseNumber(cell)
	if err != nil || !number.IsInt() || pointThousands.MatchString(cell) {
		return 0, errors.New("is not a whole number from 0 up, in plain digits with no mark for thousands, such as 21000")
	}
	if !number.Num().IsInt64() {
		return 0, errTooLarge
	}
	return number.Num().Int64(), nil
}

func parseNumber(cell string) (*big.Rat, error) {
	if strings.Contains(cell, ",") {
		return nil, errComma
	}
	if len(cell) > maxNumberLength || !decimalNumber.MatchString(cell) {
		return nil, errNoNumber
	}
	number, _ := new(big.Rat).SetString(cell) // it takes all that the pattern does
	return number, nil
}
