package database

import (
	"golang.org/x/sys/windows"
)

// On Windows a new file takes its permissions from its folder, so there is no owner to set.

func copyOwner(_, _ string) error { return nil }

func ownerAdvice(string) string { return "" }

// freeSpace returns how many bytes this user may still write to the disk of a folder.
func freeSpace(folder string) (int64, error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}
