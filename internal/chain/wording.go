package chain

// gno gives these things only as text. Check this file when its version changes.

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	"github.com/gnolang/gno/tm2/pkg/bft/mempool"
)

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }

// Refused tells a node's refusal from a failure to reach it.
func Refused(err error) bool { return errors.As(err, new(abci.Error)) }

// AnswerTooLong reports whether a query's answer would pass a node's limit of 1 MiB.
func AnswerTooLong(err error) bool { return errors.As(err, &vm.ExportSizeExceededError{}) }

// TooLarge reports whether a query needed more gas, or a longer answer, than a node allows.
func TooLarge(err error) bool { return AnswerTooLong(err) || says(err, "out of gas") }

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
func ReturnedError(result string, calls, values int) (text string, found bool) {
	lines := strings.FieldsFunc(result, func(r rune) bool { return r == '\n' }) // one for each value
	for call := range calls {
		at := len(lines) - 1 - call*values
		if at >= 0 && lines[at] != "(undefined)" {
			return errorText(lines[at]), true
		}
	}
	return "", false
}

var (
	quotedText = regexp.MustCompile(`"(\\.|[^"\\])*"`)                 // "no room"
	onlyText   = regexp.MustCompile(`^\((&\()?(struct\{\()?"" [^,]*$`) // (&(struct{("" string)} errors.errorString) *errors.errorString)
	dumpedType = regexp.MustCompile(`\S+\)$`)                          // *errors.errorString)
)

// errorText recovers an error's text from the VM's dump of its value. A result has
// nothing else, so for a type of the realm's own it is only the strings that it holds.
func errorText(dump string) string {
	var texts []string
	for _, quoted := range quotedText.FindAllString(dump, -1) {
		if text, err := strconv.Unquote(quoted); err == nil {
			texts = append(texts, text)
		}
	}
	text := strings.Join(texts, ": ")
	if onlyText.MatchString(quotedText.ReplaceAllString(dump, `""`)) {
		return text
	}
	typeName := strings.TrimSuffix(dumpedType.FindString(dump), ")")
	return strings.TrimSpace(text + " (a " + typeName + ", whose text the chain gives only for a panic)")
}

// gatewayTimedOut reports whether a proxy gave up waiting for the node.
func gatewayTimedOut(err error) bool { return says(err, "invalid status code received, 504") }

// isLocked reports whether another program has a keybase open.
func isLocked(err error) bool { return says(err, syscall.EWOULDBLOCK.Error()) }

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
	_, cause, found := strings.Cut(trace, " - ")
	if !found || cause == "VM panic: "+response.Error.Error() { // which would only repeat it
		return response.Error
	}
	return fmt.Errorf("%w: %s", response.Error, cause)
}
