package deploy

import (
	"strings"
	"testing"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/stretchr/testify/assert"
)

func TestThePlanSaysWhenResendingCannotHelp(t *testing.T) {
	for reason, want := range map[string]string{
		vm.ReasonAwaitingApprover: "not if it lies in the code",
		vm.ReasonNoApprovers:      "-resend cannot help",
	} {
		held := Step{Status: Held, meta: vm.PackageMeta{Status: vm.PackageStatusInert, Reason: reason}}
		var out strings.Builder
		(&Plan{Steps: []Step{{Status: Live}, held, held}}).Print(&out)
		assert.Equal(t, 1, strings.Count(out.String(), reason))
		assert.Equal(t, 1, strings.Count(out.String(), want))
	}
}
