//go:build !unix

package store

// Elsewhere a new file takes its permissions from its folder.

func matchOwner(_, _ string) error { return nil }

func otherOwner(string) string { return "" }
