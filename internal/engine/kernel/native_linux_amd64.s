#include "textflag.h"

// The code that this calls steps the rows from DI up to SI, and may spill signals from DX on.
// It changes DI, the flags and the vector registers, and touches no stack.

// func callColumn(planes, first, second unsafe.Pointer, size, generations int)
TEXT ·callColumn(SB), NOSPLIT, $8-40
	MOVQ planes+0(FP), DX
	MOVQ first+8(FP), AX
	MOVQ second+16(FP), BX
	MOVQ size+24(FP), SI
	MOVQ generations+32(FP), CX
	ADDQ DX, SI

generation:
	MOVQ DX, DI
	SUBQ $16, SI
	CALL AX
	MOVQ AX, R8
	MOVQ BX, AX
	MOVQ R8, BX
	DECQ CX
	JNZ  generation
	VZEROUPPER
	RET

// Here the code writes from DI up to SI, and reads and moves AX, CX and BX along the three rows.

// func callRows(from, to, planes, code unsafe.Pointer, pitch, size int)
TEXT ·callRows(SB), NOSPLIT, $8-48
	MOVQ from+0(FP), AX
	MOVQ to+8(FP), DI
	MOVQ planes+16(FP), DX
	MOVQ code+24(FP), R8
	MOVQ pitch+32(FP), R9
	MOVQ size+40(FP), SI
	LEAQ (AX)(R9*1), CX
	LEAQ (AX)(R9*2), BX
	ADDQ DI, SI
	CALL R8
	VZEROUPPER
	RET
