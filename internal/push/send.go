package push

import (
	"context"
	"errors"
	"fmt"
	"io"

	"gnosketch/internal/chain"
	"gnosketch/internal/realm"
	"gnosketch/internal/terminal"
	"gnosketch/internal/upload"
)

// Execute sends the transactions in order, reports each on out, and then reads the variable back.
func (p *Push) Execute(ctx context.Context, out io.Writer) error {
	copied := newBackup(p.backupDir, backupName(p.client.ChainID, p.realm.Path, p.variable), p.plan.Old, out)
	for i, tx := range p.transactions {
		receipt, err := p.send(ctx, tx, copied)
		if err == nil {
			terminal.English.Fprintf(out, "sent %d of %d: block %s, %d gas\n", i+1, len(p.transactions), fmt.Sprint(receipt.Height), receipt.Gas)
			continue
		}

		mayHaveLanded := receipt.Height > 0 || errors.As(err, new(*chain.Unconfirmed))
		if i == 0 && !mayHaveLanded {
			copied.discard()
		}
		err = chain.OrInterrupted(ctx, err)
		if p.takesPieces() {
			return fmt.Errorf("transaction %d of %d: %w\nThe same command sends only what the chain still lacks", i+1, len(p.transactions), err)
		}
		return err
	}
	return p.reportOutcome(ctx, out)
}

// send looks at what a transaction replaces, just before it and after. So it drops nothing
// that the plan did not show or the copy lacks, and does not go on paying for calls that have no effect.
func (p *Push) send(ctx context.Context, tx transaction, copied *backup) (chain.Receipt, error) {
	msgs := p.messages(tx, tx.maxDeposit)
	trial, err := p.client.Estimate(ctx, msgs...)
	if err == nil {
		tx.gas = min(trial.Gas, mostGasFactor*tx.gas)
	} else if !chain.Refused(err) { // Submit explains a refusal, after the guard has had its say
		return chain.Receipt{}, err
	}

	isWatched := p.plan.Sight != upload.Blind && len(tx.step) > 0
	var before upload.Look
	guard := func() (err error) {
		if isWatched {
			before, err = p.clear(ctx, tx.step, copied)
		}
		return err
	}
	receipt, err := p.client.Submit(ctx, p.terms.Fee(tx.gas), guard, msgs...)
	if err != nil {
		return receipt, err
	}

	err = p.returnedError(tx, receipt)
	if err == nil && isWatched {
		err = p.checkEffect(ctx, tx.step, before)
	}
	if err != nil {
		return receipt, fmt.Errorf("%w (the transaction is in block %d, and was paid for)", err, receipt.Height)
	}
	return receipt, nil
}

// clear returns what a step would replace now, once the guard allows that and the copy has it.
func (p *Push) clear(ctx context.Context, step upload.Step, copied *backup) (upload.Look, error) {
	now, err := p.look(ctx, step)
	if err != nil {
		return upload.Look{}, err
	}
	if err := p.plan.Recheck(step, now); err != nil {
		return upload.Look{}, err
	}
	if err := copied.cover(step, now); err != nil {
		return upload.Look{}, fmt.Errorf("cannot save a copy of %s, so this was not sent; choose another folder with -backup-dir: %w", p.variable, err)
	}
	return now, nil
}

func (p *Push) checkEffect(ctx context.Context, step upload.Step, before upload.Look) error {
	after, err := p.look(ctx, step)
	if err != nil {
		return err
	}
	if step.HadNoEffect(before, after) {
		return fmt.Errorf("%s has run, but %s did not change; if it fills another variable, name that with -variable, and if it merges, the file had nothing new", p.function.Name, p.variable)
	}
	return nil
}

func (p *Push) look(ctx context.Context, step upload.Step) (upload.Look, error) {
	if !p.takesPieces() {
		reading, err := p.realm.Read(ctx, p.variable)
		return upload.Look{Pieces: [][]byte{reading.Data}, IsMixed: reading.IsMixed}, err
	}
	var parts []realm.Part
	for _, piece := range step {
		parts = append(parts, piece.Part)
	}
	pieces, err := p.realm.ReadParts(ctx, p.variable, parts)
	return upload.Look{Pieces: pieces}, err
}
