#include "ptx.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Operands: d and D write 32 and 64 bits, s and S read them, p and P are parameters, and A is an address. */
static const struct Operation {
    const char *name, *operands;
    enum { MOVE, ADD, MULTIPLY, MULTIPLY_ADD, XOR, SHIFT_RIGHT, LOAD, STORE, RETURN } effect;
} OPERATIONS[] = {
    {"ld.param.u32", "dp", MOVE},         {"ld.param.u64", "DP", MOVE},
    {"mov.u32", "ds", MOVE},              {"cvta.to.global.u64", "DS", MOVE},
    {"add.u32", "dss", ADD},              {"add.u64", "DSS", ADD},
    {"mul.lo.u32", "dss", MULTIPLY},      {"mul.wide.u32", "Dss", MULTIPLY},
    {"mad.lo.u32", "dsss", MULTIPLY_ADD}, {"xor.b32", "dss", XOR},
    {"shr.u32", "dss", SHIFT_RIGHT},      {"ld.global.u32", "dA", LOAD},
    {"st.global.u32", "As", STORE},       {"ret", "", RETURN},
};

/* Reads by a scanf format that ends in %n, and moves on if all of it matched. */
#define TAKE(text, format, ...) \
    ({ int used = 0; sscanf(*(text), " " format "%n", ##__VA_ARGS__, &used); *(text) += used; used > 0; })

static int find(const struct Variable *variables, int count, const char *name, int bits) {
    for (int index = 0; index < count; index++)
        if (!strcmp(variables[index].name, name) && variables[index].bits == bits) return index;
    return -1;
}

static bool parse_operand(const char **text, const Kernel *kernel, char role, Operand *operand) {
    char word[MAX_NAME], *end;
    bool bracketed = strchr("pPA", role);
    if (bracketed ? !TAKE(text, "[%31[%a-z0-9_]]", word) : !TAKE(text, "%31[%a-zA-F0-9_.]", word)) return false;
    bool parameter = tolower(role) == 'p';
    int bits = isupper(role) ? 64 : 32;
    int index = parameter ? find(kernel->parameters, kernel->parameter_count, word, bits)
                          : find(kernel->registers, kernel->register_count, word, bits);
    if (index >= 0) *operand = (Operand){parameter ? PARAMETER : REGISTER, index};
    else if (tolower(role) != 's') return false;
    else if (!strcmp(word, "%tid.x")) operand->kind = THREAD_ID;
    else if (!strcmp(word, "%ctaid.x")) operand->kind = BLOCK_ID;
    else if (!strcmp(word, "%ntid.x")) operand->kind = BLOCK_SIZE;
    else {
        *operand = (Operand){CONSTANT, strtoull(word, &end, 0)};
        return !*end;
    }
    return true;
}

static bool parse_instruction(const char **text, Kernel *kernel) {
    char name[MAX_NAME];
    if (kernel->instruction_count == MAX_INSTRUCTIONS || !TAKE(text, "%31[a-z0-9.]", name)) return false;
    Instruction *instruction = &kernel->instructions[kernel->instruction_count++];
    for (size_t index = 0; index < sizeof OPERATIONS / sizeof *OPERATIONS; index++)
        if (!strcmp(OPERATIONS[index].name, name)) instruction->operation = &OPERATIONS[index];
    if (!instruction->operation) return false;
    const char *roles = instruction->operation->operands;
    for (int index = 0; roles[index]; index++)
        if ((index && !TAKE(text, ",")) || !parse_operand(text, kernel, roles[index], &instruction->operands[index]))
            return false;
    return TAKE(text, ";");
}

bool ptx_parse(const char *source, Kernel *kernel) {
    const char **text = &source;
    int major, minor, bits, count;
    char prefix[8];
    memset(kernel, 0, sizeof *kernel);
    if (!TAKE(text, ".version %d.%d .target sm_%d .address_size 64", &major, &minor, &kernel->target) ||
        !TAKE(text, ".visible .entry %31[a-z0-9_] (", kernel->name))
        return false;
    kernel->version = major * 10 + minor;
    do {
        if (kernel->parameter_count == MAX_PARAMETERS) return false;
        struct Variable *parameter = &kernel->parameters[kernel->parameter_count++];
        if (!TAKE(text, ".param .u%d %31[a-z0-9_]", &parameter->bits, parameter->name)) return false;
        if (parameter->bits != 32 && parameter->bits != 64) return false;
    } while (TAKE(text, ","));
    if (!TAKE(text, ") {")) return false;
    while (TAKE(text, ".reg .b%d %7[%a-z]<%d>;", &bits, prefix, &count))
        for (int index = 0; index < count; index++) {
            if (kernel->register_count == MAX_REGISTERS) return false;
            struct Variable *variable = &kernel->registers[kernel->register_count++];
            snprintf(variable->name, MAX_NAME, "%s%d", prefix, index);
            variable->bits = bits;
        }
    while (!TAKE(text, "}"))
        if (!parse_instruction(text, kernel)) return false;
    return source[strspn(source, " \t\n")] == '\0';
}

static bool run_thread(const Kernel *kernel, const uint64_t *parameters, unsigned block, unsigned threads,
                       unsigned thread, Resolve *resolve) {
    uint64_t registers[MAX_REGISTERS];
    memset(registers, 0xA5, sizeof registers); /* A register that was never written is not zero. */
    for (int step = 0; step < kernel->instruction_count; step++) {
        const Instruction *instruction = &kernel->instructions[step];
        const char *roles = instruction->operation->operands;
        uint64_t in[4] = {0}, result = 0;
        for (int index = 0; roles[index]; index++) {
            Operand operand = instruction->operands[index];
            switch (operand.kind) {
            case REGISTER: in[index] = registers[operand.value]; break;
            case CONSTANT: in[index] = operand.value; break;
            case PARAMETER: in[index] = parameters[operand.value]; break;
            case THREAD_ID: in[index] = thread; break;
            case BLOCK_ID: in[index] = block; break;
            case BLOCK_SIZE: in[index] = threads; break;
            }
            if (islower(roles[index])) in[index] = (uint32_t)in[index];
        }
        uint32_t *word;
        switch (instruction->operation->effect) {
        case MOVE: result = in[1]; break;
        case ADD: result = in[1] + in[2]; break;
        case MULTIPLY: result = in[1] * in[2]; break;
        case MULTIPLY_ADD: result = in[1] * in[2] + in[3]; break;
        case XOR: result = in[1] ^ in[2]; break;
        case SHIFT_RIGHT: result = in[2] < 32 ? in[1] >> in[2] : 0; break;
        case LOAD:
            if (in[1] % 4 || !(word = resolve(in[1], 4))) return false;
            result = *word;
            break;
        case STORE:
            if (in[0] % 4 || !(word = resolve(in[0], 4))) return false;
            *word = in[1];
            continue;
        case RETURN: return true;
        }
        registers[instruction->operands[0].value] = roles[0] == 'd' ? (uint32_t)result : result;
    }
    return true;
}

bool ptx_run(const Kernel *kernel, unsigned blocks, unsigned threads, void **arguments, Resolve *resolve) {
    uint64_t parameters[MAX_PARAMETERS];
    for (int index = 0; index < kernel->parameter_count; index++)
        parameters[index] =
            kernel->parameters[index].bits == 64 ? *(uint64_t *)arguments[index] : *(uint32_t *)arguments[index];
    for (unsigned block = 0; block < blocks; block++)
        for (unsigned thread = 0; thread < threads; thread++)
            if (!run_thread(kernel, parameters, block, threads, thread, resolve)) return false;
    return true;
}
