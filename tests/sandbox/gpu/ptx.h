/* An interpreter for straight-line PTX on unsigned integers. It refuses everything else. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_PARAMETERS = 8, MAX_REGISTERS = 64, MAX_INSTRUCTIONS = 128, MAX_NAME = 32 };

typedef struct {
    enum { REGISTER, CONSTANT, PARAMETER, THREAD_ID, BLOCK_ID, BLOCK_SIZE } kind;
    uint64_t value;
} Operand;

typedef struct {
    const struct Operation *operation;
    Operand operands[4];
} Instruction;

typedef struct {
    int version, target; /* ".version 6.0" is 60, and "sm_70" is 70. */
    char name[MAX_NAME];
    int parameter_count, register_count, instruction_count;
    struct Variable { char name[MAX_NAME]; int bits; } parameters[MAX_PARAMETERS], registers[MAX_REGISTERS];
    Instruction instructions[MAX_INSTRUCTIONS];
} Kernel;

/* Host memory behind `size` bytes of device memory, or NULL if they are not the caller's. */
typedef void *Resolve(uint64_t address, size_t size);

bool ptx_parse(const char *text, Kernel *kernel);

/* False if a thread touched memory that it must not. */
bool ptx_run(const Kernel *kernel, unsigned blocks, unsigned threads, void **arguments, Resolve *resolve);
