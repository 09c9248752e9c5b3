package chain

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The results are as a node gave them.
func TestAReturnedErrorIsItsText(t *testing.T) {
	for result, want := range map[string]string{
		`(&(struct{("no \"room\", sorry" string)} errors.errorString) *errors.errorString)`:         `no "room", sorry`,
		`(&(struct{("n is 3" string)} gno.land/p/nt/ufmt/v0.errMsg) *gno.land/p/nt/ufmt/v0.errMsg)`: "n is 3",
		`("closed" gno.land/r/test/app.Reason)`:                                                     "closed",
		`(struct{(3 int),("x" string)} gno.land/r/test/app.Fault)`:                                  "x (a gno.land/r/test/app.Fault, whose text the chain gives only for a panic)",
		`(3 gno.land/r/test/app.Code)`:                                                              "(a gno.land/r/test/app.Code, whose text the chain gives only for a panic)",
	} {
		text, found := ReturnedError("(1 int)\n"+result+"\n\n(2 int)\n(undefined)\n\n", 2, 2)
		assert.True(t, found)
		assert.Equal(t, want, text)
	}
	_, found := ReturnedError("(\"from another call\" string)\n\n(2 int)\n(undefined)\n\n", 1, 2)
	assert.False(t, found)
}
