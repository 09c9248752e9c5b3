package planner

import "gno.land/p/sketch/sketchdemo/deposit/v0"

const (
	paidByKey  = "The callers pay that key by key, and it has no ceiling."
	merkleRoot = "If the keys are a list that you upload as the realm's owner, a Merkle root of it locks far less deposit, but someone must hand each caller a proof."
)

func planActed(a answers) plan {
	return plan{
		name:    "keyset",
		shape:   "A set, which needs no size",
		promise: "Every answer is exact, and a key can be removed. It keeps each key's digest, so it cannot list its keys.",
		isExact: true,
		code:    declare("keyset", "acted") + forCaller("Act serves each address once.", act),
		bytes:   deposit.Set(int(a["keys"])),
		payment: paidByKey,
		plain:   maps(a, 1),
		rival:   jobAsRival("planner/seen"),
		aside:   merkleRoot,
	}
}

func planExactCounts(a answers) plan {
	return plan{
		name:    "keycount",
		helper:  "addrkey",
		shape:   "Exact counts, which need no size",
		promise: "A count can rise, fall and be set, and a count of 0 frees its bytes. It keeps each key's digest, so it cannot list its keys.",
		isExact: true,
		code:    importOf("addrkey") + "\n" + declare("keycount", "points") + give,
		bytes:   deposit.Counts(int(a["keys"])),
		payment: paidByKey,
		plain:   maps(a, 1),
		rival:   jobAsRival("planner"),
		aside:   merkleRoot,
	}
}
