package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/commands"
	"golang.org/x/term"
)

// exitWith ends the program with ctx, until stop is called. A prompt cannot be
// cancelled, and the one for a password turns echo off.
func exitWith(ctx context.Context) (stop func() bool) {
	terminal, _ := term.GetState(int(os.Stdin.Fd()))
	return context.AfterFunc(ctx, func() {
		if terminal != nil {
			term.Restore(int(os.Stdin.Fd()), terminal)
		}
		os.Exit(130)
	})
}

// confirm gets the user's consent to what has just been shown.
func (f *sendFlags) confirm(ctx context.Context, io commands.IO) error {
	if f.yes {
		return nil
	}
	defer exitWith(ctx)()
	// Not GetConfirmation, for which a bare Enter means yes.
	answer, _ := io.GetString(fmt.Sprintf("Send this to %s? [y/N]", f.chainID))
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return errors.New("not confirmed, so it was not sent; a script should give -yes")
	}
	return nil
}

// authorize gets the user's consent and unlocks the key.
func (f *sendFlags) authorize(ctx context.Context, io commands.IO, a account) error {
	if err := f.confirm(ctx, io); err != nil {
		return err
	}
	defer exitWith(ctx)()
	return a.key.Unlock(func() (string, error) {
		password, err := io.GetPassword("Enter the key's password.", f.passwordStdin)
		if err != nil {
			return "", fmt.Errorf("cannot read the password; without a terminal, pipe it in as a whole line, with -yes and -insecure-password-stdin: %w", err)
		}
		return password, nil
	})
}
