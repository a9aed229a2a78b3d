//go:build !linux

package memory

import "errors"

const canMap = false

func remap(*[]byte, int) error { return errors.ErrUnsupported }

func unmap(*[]byte) {}
