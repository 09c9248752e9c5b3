package keyfile

import (
	"fmt"

	"github.com/gnolang/gno/gno.land/pkg/gnoland"
	"github.com/gnolang/gno/tm2/pkg/crypto"
)

// scanBalances reads gno's balances, with each amount as its address's count.
func (s *scanner) scanBalances(text *lines) error {
	var denom string
	lineOf := map[crypto.Address]int{}
	err := s.scanLines(text, anyComment, func(l line) error {
		balance, err := parseBalance(l.text)
		if err != nil {
			return s.errorAt(l.number, "a balance is like g1…=100ugnot, and gno refuses this one: %.200s; mend or delete the line", err)
		}
		if s.Counts == Ignored {
			return s.take(l.number, Arrival{Key: balance.Address.String(), Count: 1})
		}

		coins := balance.Amount
		if denom == "" {
			denom = coins[0].Denom
		}
		if len(coins) > 1 || coins[0].Denom != denom {
			return s.errorAt(l.number, "to be counts, the amounts must all be of one coin, such as %s, and this is %s; delete the other coins", denom, Quote(coins.String()))
		}
		if earlier, repeats := lineOf[balance.Address]; repeats { // gno keeps the last, where a reader may expect the sum
			return s.errorAt(l.number, "%s is on line %d too; give it one line, with the amount that it should have", balance.Address, earlier)
		}
		lineOf[balance.Address] = l.number
		return s.take(l.number, Arrival{Key: balance.Address.String(), Count: coins[0].Amount})
	})
	if err == nil && denom != "" {
		s.say(fmt.Sprintf("%s: the counts are amounts of %s", s.name, denom))
	}
	return err
}

// parseBalance returns a balance that has at least one coin.
func parseBalance(text string) (gnoland.Balance, error) {
	var balance gnoland.Balance
	if err := balance.Parse(text); err != nil {
		return balance, err
	}
	return balance, balance.Verify()
}
