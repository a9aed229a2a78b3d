//go:build !linux

package memory

import "errors"

const canMap = false

func processLimit() uint64 { return 1<<64 - 1 }

func remap(*[]byte, int) error { return errors.ErrUnsupported }

func unmap(*[]byte) {}
