#include "textflag.h"

// SDOT adds to each lane of V(sum) the dot product of four signed bytes of V(w)
// and of V30. Go's assembler has no name for it.
#define SDOT(sum, w) WORD $(0x4E9E9400 | (w)<<5 | (sum))

// COLUMNS does the next sixteen columns, whose sums start at V(first).
#define COLUMNS(first) \
	VLD1.P 64(R2), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	SDOT(first, 16); \
	SDOT(first+1, 17); \
	SDOT(first+2, 18); \
	SDOT(first+3, 19)

TEXT ·sumBlockNEON(SB), NOSPLIT, $0-32
	MOVD   sums+0(FP), R0
	MOVD   x+8(FP), R1
	MOVD   weights+16(FP), R2
	MOVD   depth+24(FP), R3
	MOVD   R0, R4
	VLD1.P 64(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R4), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R4), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P 64(R4), [V12.S4, V13.S4, V14.S4, V15.S4]
	VMOVI  $128, V31.B16

quad:
	VLD1R.P 4(R1), [V30.S4]
	VEOR    V31.B16, V30.B16, V30.B16
	COLUMNS(0)
	COLUMNS(4)
	COLUMNS(8)
	COLUMNS(12)
	SUB     $4, R3
	CBNZ    R3, quad

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R0)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R0)
	RET
