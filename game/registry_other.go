//go:build !windows

package game

func readRegistry(_, _ string) []string { return nil }
