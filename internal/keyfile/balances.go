package keyfile

import (
	"cmp"

	"github.com/gnolang/gno/gno.land/pkg/gnoland"
	"github.com/gnolang/gno/tm2/pkg/crypto"
)

// scanBalances reads gno's balances, with each amount as its address's count.
func (s *scanner) scanBalances(text *lines) error {
	var denom string
	seen := map[crypto.Address]int{} // at which line
	return s.scanLines(text, anyComment, func(l line) error {
		var balance gnoland.Balance
		if err := balance.Parse(l.text); err != nil {
			return s.errorAt(l.number, "a balance is like g1…=100ugnot, and gno refuses this one: %.200s", err)
		}
		if s.Counts == Ignored {
			return s.takeAt(l.number, Arrival{Key: balance.Address.String(), Count: 1})
		}
		coins := balance.Amount
		if len(coins) != 1 || denom != "" && coins[0].Denom != denom {
			return s.errorAt(l.number, "to be counts, the amounts must all be of one coin, such as %s, and this is %s", cmp.Or(denom, "ugnot"), Quote(coins.String()))
		}
		if earlier := seen[balance.Address]; earlier > 0 { // gno keeps the last, where a reader may expect the sum
			return s.errorAt(l.number, "%s is on line %d too; give it one line, with the amount that it should have", balance.Address, earlier)
		}
		denom, seen[balance.Address] = coins[0].Denom, l.number
		return s.takeAt(l.number, Arrival{Key: balance.Address.String(), Count: coins[0].Amount})
	})
}
