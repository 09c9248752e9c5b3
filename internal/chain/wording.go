package chain

// A node gives these things only as text. Check this file when gno's version changes.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	"github.com/gnolang/gno/tm2/pkg/bft/mempool"
)

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }

// TooLarge reports whether a query needed more gas, or a longer answer, than a node allows.
func TooLarge(err error) bool {
	return errors.As(err, &vm.ExportSizeExceededError{}) || says(err, "out of gas")
}

// Undeclared reports whether a query named something that the realm lacks.
func Undeclared(err error) bool { return says(err, "not declared") }

// LacksMethod reports whether a query asserted a method that the value does not have.
func LacksMethod(err error, name string) bool { return says(err, "missing method "+name) }

// Cause returns why a query failed, without the stack of the compiler or the VM.
func Cause(err error) string {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return strings.TrimSuffix(strings.TrimPrefix(cause, ":0:0: "), ":")
}

// ReturnedError finds an error in the result of a transaction, which a chain counts
// as success. That ends with some calls that each return some values, an error last.
func ReturnedError(result string, calls, values int) (text string) {
	lines := strings.FieldsFunc(result, func(r rune) bool { return r == '\n' }) // one for each value
	for i := len(lines) - 1; i >= 0 && calls > 0; i, calls = i-values, calls-1 {
		if lines[i] != "(undefined)" {
			return lines[i]
		}
	}
	return ""
}

// alreadySent reports whether the node has had the very bytes of a broadcast before.
func alreadySent(err error) bool { return says(err, mempool.ErrTxInCache.Error()) }

// hasNoRoom reports whether the node turned a broadcast away for its size, or for a full mempool.
func hasNoRoom(err error) bool { return says(err, "mempool is full") || says(err, "Tx too large") }

// refusal returns a response's error. A node gives its kind alone, and buries
// the cause in a log, among Go stack traces.
func refusal(response abci.ResponseBase) error {
	if response.Error == nil {
		return nil
	}
	_, trace, _ := strings.Cut(response.Log, "Msg Traces:\n")
	trace, _, _ = strings.Cut(trace, "\n")
	if _, cause, ok := strings.Cut(trace, " - "); ok && cause != "VM panic: "+response.Error.Error() { // which would only repeat it
		return fmt.Errorf("%w: %s", response.Error, cause)
	}
	return response.Error
}
