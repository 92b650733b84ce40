//go:build !unix

package database

// On systems other than Unix a new file takes its permissions from its folder, so there is no owner to set.

func copyOwner(_, _ string) error { return nil }

func ownerAdvice(string) string { return "" }
