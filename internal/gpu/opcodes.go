package gpu

// Numbers from the SPIR-V specification.
const (
	spirvMagic       = 0x07230203
	spirvHeaderWords = 5
	boundWord        = 3 // of the header; all ids are below it

	opName                  = 5
	opEntryPoint            = 15
	opExecutionMode         = 16
	opCapability            = 17
	opTypeInt               = 21
	opTypeFloat             = 22
	opTypeVector            = 23
	opTypeMatrix            = 24
	opTypeImage             = 25
	opTypeSampledImage      = 27
	opTypeArray             = 28
	opTypeRuntimeArray      = 29
	opTypeStruct            = 30
	opTypePointer           = 32
	opConstant              = 43
	opConstantComposite     = 44
	opSpecConstant          = 50
	opSpecConstantComposite = 51
	opFunction              = 54
	opFunctionCall          = 57
	opLabel                 = 248
	opVariable              = 59
	opLoad                  = 61
	opCopyMemory            = 63
	opAccessChain           = 65
	opInBoundsAccessChain   = 66
	opArrayLength           = 68
	opDecorate              = 71
	opMemberDecorate        = 72
	opVectorExtractDynamic  = 77
	opCompositeConstruct    = 80
	opCompositeExtract      = 81
	opCopyObject            = 83
	opImageFetch            = 95
	opBitcast               = 124
	opIAdd                  = 128
	opIMul                  = 132
	opShiftRightLogical     = 194
	opBitwiseAnd            = 199
	opAtomicLoad            = 227
	opExecutionModeID       = 331

	capabilitySampledBuffer = 46

	modelVertex   = 0
	modelFragment = 4
	modelCompute  = 5

	modeLocalSize   = 17
	modeLocalSizeID = 38

	decorationSpecID       = 1
	decorationRowMajor     = 4
	decorationArrayStride  = 6
	decorationMatrixStride = 7
	decorationBuiltIn      = 11
	decorationNonWritable  = 24
	decorationBinding      = 33
	decorationSet          = 34
	decorationOffset       = 35

	builtInNumWorkgroups = 24
	builtInWorkgroupSize = 25

	classUniformConstant = 0
	classUniform         = 2
	classPushConstant    = 9
	classStorageBuffer   = 12

	imageIsSampled  = 1
	imageIsStorage  = 2 // the Sampled operand of OpTypeImage
	dimensionBuffer = 5
)
