#include "textflag.h"

// func prefetch(items unsafe.Pointer, size uintptr, indices []uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ items+0(FP), AX
	MOVQ size+8(FP), DX
	MOVQ indices_base+16(FP), BX
	MOVQ indices_len+24(FP), CX
	LEAQ (BX)(CX*4), CX
	JMP  test

next:
	MOVL       (BX), SI
	IMULQ      DX, SI
	ADDQ       AX, SI
	PREFETCHT0 (SI)
	PREFETCHT0 -1(SI)(DX*1)
	ADDQ       $4, BX

test:
	CMPQ BX, CX
	JB   next
	RET
