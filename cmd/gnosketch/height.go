package main

import (
	"errors"
	"flag"
	"strconv"
)

func registerHalfLife(flags *flag.FlagSet, halfLife *int64) {
	flags.Int64Var(halfLife, "half-life", 25_000, "the blocks in which a top-k table's counts halve; 25000 is about a day")
}

func registerHeight(flags *flag.FlagSet, height *int64, usage string) {
	flags.Func("height", usage, func(typed string) (err error) {
		if *height, err = strconv.ParseInt(typed, 10, 64); err != nil || *height < 0 {
			return errors.New("give a whole number from 0 up")
		}
		return nil
	})
}
