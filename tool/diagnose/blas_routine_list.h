// The cuBLAS routines that are checked, one to a row:
//
//   ROUTINE(names, the precision of each, its interfaces, TAKES(parameters), operands, traits)
//
// The parameters are those of the v2 interface, after the handle. An operand is written as
// {pointer, use, storage, rows, columns, the parameter that exchanges those two}.
// This file has no include guard: both the table and the entry points are made from it.
// clang-format off

// Level 1.
ROUTINE("Isamax Idamax Icamax Izamax Isamin Idamin Icamin Izamin", "SDCZSDCZ", BOTH_APIS,
        TAKES(N, X, INCX, RESULT), USES({X, READ, VECTOR, N}), LEVEL_1 | FORWARD_ONLY)
ROUTINE("Sasum Dasum Scasum Dzasum Snrm2 Dnrm2 Scnrm2 Dznrm2", "SDCZSDCZ", BOTH_APIS_WITH_VALUE,
        TAKES(N, X, INCX, RESULT), USES({X, READ, VECTOR, N}), LEVEL_1 | FORWARD_ONLY)
ROUTINE("Saxpy Daxpy Caxpy Zaxpy", "SDCZ", BOTH_APIS,
        TAKES(N, ALPHA, X, INCX, Y, INCY),
        USES({X, SCALED, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("Scopy Dcopy Ccopy Zcopy", "SDCZ", BOTH_APIS,
        TAKES(N, X, INCX, Y, INCY),
        USES({X, READ, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("Sdot Ddot Cdotu Zdotu Cdotc Zdotc", "SDCZCZ", BOTH_APIS_WITH_VALUE,
        TAKES(N, X, INCX, Y, INCY, RESULT),
        USES({X, READ, VECTOR, N}, {Y, READ, VECTOR, N}), LEVEL_1)
ROUTINE("Srot Drot Crot Zrot Csrot Zdrot", "SDCZCZ", BOTH_APIS,
        TAKES(N, X, INCX, Y, INCY, COSINE, SINE),
        USES({X, WRITTEN, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("Srotm Drotm", "SD", BOTH_APIS,
        TAKES(N, X, INCX, Y, INCY, PARAM),
        USES({X, WRITTEN, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("Srotg Drotg Crotg Zrotg", "SDCZ", V2_API,
        TAKES(ROTG_A, ROTG_B, COSINE, SINE), USES({0}), LEVEL_1)
ROUTINE("Srotmg Drotmg", "SD", V2_API,
        TAKES(ROTMG_D1, ROTMG_D2, ROTMG_X1, ROTMG_Y1, PARAM), USES({0}), LEVEL_1)
ROUTINE("Sscal Dscal Cscal Zscal Csscal Zdscal", "SDCZCZ", BOTH_APIS,
        TAKES(N, ALPHA, X, INCX), USES({X, WRITTEN, VECTOR, N}), LEVEL_1 | FORWARD_ONLY)
ROUTINE("Sswap Dswap Cswap Zswap", "SDCZ", BOTH_APIS,
        TAKES(N, X, INCX, Y, INCY),
        USES({X, WRITTEN, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("AxpyEx", "?", EXTENSION_API,
        TAKES(N, ALPHA, OTHER, X, XTYPE, INCX, Y, YTYPE, INCY, OTHER),
        USES({X, SCALED, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("CopyEx", "?", EXTENSION_API,
        TAKES(N, X, XTYPE, INCX, Y, YTYPE, INCY),
        USES({X, READ, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("SwapEx", "?", EXTENSION_API,
        TAKES(N, X, XTYPE, INCX, Y, YTYPE, INCY),
        USES({X, WRITTEN, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), LEVEL_1 | IN_PLACE)
ROUTINE("IamaxEx IaminEx", "??", EXTENSION_API,
        TAKES(N, X, XTYPE, INCX, RESULT), USES({X, READ, VECTOR, N}), LEVEL_1 | FORWARD_ONLY)
ROUTINE("DotEx DotcEx", "??", EXTENSION_API,
        TAKES(N, X, XTYPE, INCX, Y, YTYPE, INCY, RESULT, OTHER, OTHER),
        USES({X, READ, VECTOR, N}, {Y, READ, VECTOR, N}), LEVEL_1)
ROUTINE("Nrm2Ex AsumEx", "??", EXTENSION_API,
        TAKES(N, X, XTYPE, INCX, RESULT, OTHER, OTHER),
        USES({X, READ, VECTOR, N}), LEVEL_1 | FORWARD_ONLY)
ROUTINE("ScalEx", "?", EXTENSION_API,
        TAKES(N, ALPHA, OTHER, X, XTYPE, INCX, OTHER),
        USES({X, WRITTEN, VECTOR, N}), LEVEL_1 | FORWARD_ONLY)

// Level 2.
ROUTINE("Sgemv Dgemv Cgemv Zgemv", "SDCZ", BOTH_APIS,
        TAKES(TRANS, M, N, ALPHA, A, LDA, X, INCX, BETA, Y, INCY), GEMV_OPERANDS,
        ONLY_LDA_CHECKED)
ROUTINE("Sgbmv Dgbmv Cgbmv Zgbmv", "SDCZ", BOTH_APIS,
        TAKES(TRANS, M, N, KL, KU, ALPHA, A, LDA, X, INCX, BETA, Y, INCY),
        USES({A, SCALED, BAND, M, N}, {X, SCALED, VECTOR, N, M, TRANS},
             {Y, WRITTEN, VECTOR, M, N, TRANS}), 0)
ROUTINE("Ssymv Dsymv Chemv Zhemv", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, ALPHA, A, LDA, X, INCX, BETA, Y, INCY), SYMV_OPERANDS(A, TRIANGLE),
        EMPTY_NEEDS_NO_LDA)
ROUTINE("Csymv Zsymv", "CZ", V2_API,
        TAKES(UPLO, N, ALPHA, A, LDA, X, INCX, BETA, Y, INCY), SYMV_OPERANDS(A, TRIANGLE),
        EMPTY_NEEDS_NO_LDA)
ROUTINE("Ssbmv Dsbmv Chbmv Zhbmv", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, K, ALPHA, A, LDA, X, INCX, BETA, Y, INCY), SYMV_OPERANDS(A, HALF_BAND), 0)
ROUTINE("Sspmv Dspmv Chpmv Zhpmv", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, ALPHA, AP, X, INCX, BETA, Y, INCY), SYMV_OPERANDS(AP, PACKED), 0)
ROUTINE("Strmv Dtrmv Ctrmv Ztrmv Strsv Dtrsv Ctrsv Ztrsv", "SDCZSDCZ", BOTH_APIS,
        TAKES(UPLO, TRANS, DIAG, N, A, LDA, X, INCX),
        USES({A, READ, TRIANGLE, N}, {X, WRITTEN, VECTOR, N}), 0)
ROUTINE("Stbmv Dtbmv Ctbmv Ztbmv Stbsv Dtbsv Ctbsv Ztbsv", "SDCZSDCZ", BOTH_APIS,
        TAKES(UPLO, TRANS, DIAG, N, K, A, LDA, X, INCX),
        USES({A, READ, HALF_BAND, N}, {X, WRITTEN, VECTOR, N}), 0)
ROUTINE("Stpmv Dtpmv Ctpmv Ztpmv Stpsv Dtpsv Ctpsv Ztpsv", "SDCZSDCZ", BOTH_APIS,
        TAKES(UPLO, TRANS, DIAG, N, AP, X, INCX),
        USES({AP, READ, PACKED, N}, {X, WRITTEN, VECTOR, N}), 0)
ROUTINE("Sger Dger Cgeru Zgeru Cgerc Zgerc", "SDCZCZ", BOTH_APIS,
        TAKES(M, N, ALPHA, X, INCX, Y, INCY, A, LDA),
        USES({X, SCALED, VECTOR, M}, {Y, SCALED, VECTOR, N}, {A, WRITTEN, MATRIX, M, N}), 0)
ROUTINE("Ssyr Dsyr Cher Zher", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, ALPHA, X, INCX, A, LDA), SYR_OPERANDS(A, TRIANGLE), REAL_ALPHA)
ROUTINE("Csyr Zsyr", "CZ", V2_API,
        TAKES(UPLO, N, ALPHA, X, INCX, A, LDA), SYR_OPERANDS(A, TRIANGLE), 0)
ROUTINE("Sspr Dspr Chpr Zhpr", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, ALPHA, X, INCX, AP), SYR_OPERANDS(AP, PACKED), REAL_ALPHA)
ROUTINE("Ssyr2 Dsyr2 Cher2 Zher2", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, ALPHA, X, INCX, Y, INCY, A, LDA), SYR2_OPERANDS(A, TRIANGLE), 0)
ROUTINE("Csyr2 Zsyr2", "CZ", V2_API,
        TAKES(UPLO, N, ALPHA, X, INCX, Y, INCY, A, LDA), SYR2_OPERANDS(A, TRIANGLE), 0)
ROUTINE("Sspr2 Dspr2 Chpr2 Zhpr2", "SDCZ", BOTH_APIS,
        TAKES(UPLO, N, ALPHA, X, INCX, Y, INCY, AP), SYR2_OPERANDS(AP, PACKED), 0)

// Level 3.
ROUTINE("Sgemm Dgemm Cgemm Zgemm", "SDCZ", BOTH_APIS,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC), GEMM_OPERANDS, 0)
ROUTINE("Hgemm Cgemm3m Zgemm3m", "HCZ", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC), GEMM_OPERANDS, 0)
ROUTINE("Ssymm Dsymm Csymm Zsymm Chemm Zhemm", "SDCZCZ", BOTH_APIS,
        TAKES(SIDE, UPLO, M, N, ALPHA, A, LDA, B, LDB, BETA, C, LDC), SYMM_OPERANDS, 0)
ROUTINE("Ssyrk Dsyrk Csyrk Zsyrk", "SDCZ", BOTH_APIS,
        TAKES(UPLO, TRANS, N, K, ALPHA, A, LDA, BETA, C, LDC), SYRK_OPERANDS, 0)
ROUTINE("Cherk Zherk", "CZ", BOTH_APIS,
        TAKES(UPLO, TRANS, N, K, ALPHA, A, LDA, BETA, C, LDC), SYRK_OPERANDS, REAL_ALPHA)
ROUTINE("Ssyr2k Dsyr2k Csyr2k Zsyr2k Cher2k Zher2k", "SDCZCZ", BOTH_APIS,
        TAKES(UPLO, TRANS, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC), SYR2K_OPERANDS, 0)
ROUTINE("Ssyrkx Dsyrkx Csyrkx Zsyrkx Cherkx Zherkx", "SDCZCZ", EXTENSION_API,
        TAKES(UPLO, TRANS, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC), SYR2K_OPERANDS, 0)
ROUTINE("Strsm Dtrsm Ctrsm Ztrsm", "SDCZ", BOTH_APIS,
        TAKES(SIDE, UPLO, TRANS, DIAG, M, N, ALPHA, A, LDA, B, LDB), TRSM_OPERANDS, 0)
ROUTINE("Strmm Dtrmm Ctrmm Ztrmm", "SDCZ", LEGACY_API,
        TAKES(SIDE, UPLO, TRANS, DIAG, M, N, ALPHA, A, LDA, B, LDB), TRSM_OPERANDS, 0)
ROUTINE("Strmm Dtrmm Ctrmm Ztrmm", "SDCZ", V2_API,
        TAKES(SIDE, UPLO, TRANS, DIAG, M, N, ALPHA, A, LDA, B, LDB, C, LDC), SYMM_OPERANDS,
        IN_PLACE)

// Mixed precision, and batches.
ROUTINE("SgemmEx CgemmEx Cgemm3mEx", "SCC", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, ATYPE, LDA, B, BTYPE, LDB, BETA, C, CTYPE, LDC),
        GEMM_OPERANDS, 0)
ROUTINE("GemmEx", "?", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, ATYPE, LDA, B, BTYPE, LDB, BETA, C, CTYPE, LDC,
              COMPUTE_TYPE, OTHER), GEMM_OPERANDS, 0)
ROUTINE("HgemmStridedBatched SgemmStridedBatched DgemmStridedBatched", "HSD", EXTENSION_API,
        STRIDED_GEMM_PARAMETERS, GEMM_OPERANDS, 0)
ROUTINE("CgemmStridedBatched Cgemm3mStridedBatched ZgemmStridedBatched", "CCZ", EXTENSION_API,
        STRIDED_GEMM_PARAMETERS, GEMM_OPERANDS, 0)
ROUTINE("GemmStridedBatchedEx", "?", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, ATYPE, LDA, STRIDEA, B, BTYPE, LDB, STRIDEB, BETA,
              C, CTYPE, LDC, STRIDEC, BATCH, COMPUTE_TYPE, OTHER), GEMM_OPERANDS, 0)
ROUTINE("SgemvStridedBatched DgemvStridedBatched CgemvStridedBatched ZgemvStridedBatched", "SDCZ",
        EXTENSION_API,
        TAKES(TRANS, M, N, ALPHA, A, LDA, STRIDEA, X, INCX, STRIDEX, BETA, Y, INCY, STRIDEY, BATCH),
        GEMV_OPERANDS, ONLY_LDA_CHECKED)
ROUTINE("HgemmBatched SgemmBatched DgemmBatched CgemmBatched ZgemmBatched", "HSDCZ", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, LDA, B, LDB, BETA, C, LDC, BATCH),
        GEMM_OPERANDS, POINTER_ARRAYS)
ROUTINE("GemmBatchedEx", "?", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, K, ALPHA, A, ATYPE, LDA, B, BTYPE, LDB, BETA, C, CTYPE, LDC,
              BATCH, COMPUTE_TYPE, OTHER), GEMM_OPERANDS, POINTER_ARRAYS)
ROUTINE("SgemvBatched DgemvBatched CgemvBatched ZgemvBatched", "SDCZ", EXTENSION_API,
        TAKES(TRANS, M, N, ALPHA, A, LDA, X, INCX, BETA, Y, INCY, BATCH),
        GEMV_OPERANDS, ONLY_LDA_CHECKED | POINTER_ARRAYS)
ROUTINE("StrsmBatched DtrsmBatched CtrsmBatched ZtrsmBatched", "SDCZ", EXTENSION_API,
        TAKES(SIDE, UPLO, TRANS, DIAG, M, N, ALPHA, A, LDA, B, LDB, BATCH),
        TRSM_OPERANDS, POINTER_ARRAYS)

// Other extensions.
ROUTINE("Sgeam Dgeam Cgeam Zgeam", "SDCZ", EXTENSION_API,
        TAKES(TRANSA, TRANSB, M, N, ALPHA, A, LDA, BETA, B, LDB, C, LDC),
        USES({A, SCALED, MATRIX, M, N, TRANSA}, {B, SCALED_BY_BETA, MATRIX, M, N, TRANSB},
             {C, WRITTEN, MATRIX, M, N}), IN_PLACE | OPTIONAL_INPUTS)
ROUTINE("Sdgmm Ddgmm Cdgmm Zdgmm", "SDCZ", EXTENSION_API,
        TAKES(MODE, M, N, A, LDA, X, INCX, C, LDC),
        USES({A, READ, MATRIX, M, N}, {X, READ, VECTOR, M, N, MODE}, {C, WRITTEN, MATRIX, M, N}),
        IN_PLACE | ANY_INCREMENT)

// Copies to and from the device.
ROUTINE("SetVector GetVector SetVectorAsync GetVectorAsync", "????", COPY_API,
        TAKES(N, ELEMENT_SIZE, X, INCX, Y, INCY),
        USES({X, READ, VECTOR, N}, {Y, WRITTEN, VECTOR, N}), 0)
ROUTINE("SetMatrix GetMatrix SetMatrixAsync GetMatrixAsync", "????", COPY_API,
        TAKES(ROWS, COLUMNS, ELEMENT_SIZE, A, LDA, B, LDB),
        USES({A, READ, MATRIX, ROWS, COLUMNS}, {B, WRITTEN, MATRIX, ROWS, COLUMNS}), 0)
// clang-format on
