#include "kernel/private.h"

typedef struct {
    TypeKind kind;
    const char *name;
    const char *const *fields;
    Types parts;
} TypeKey;

static bool same_type(const void *stored, const void *wanted)
{
    const Type *type = stored;
    const TypeKey *key = wanted;
    bool same =
        type->kind == key->kind && type->name == key->name && type->count == key->parts.count;
    for (size_t i = 0; same && i < type->count; i++) {
        same = type->parts[i] == key->parts.items[i] &&
               (!key->fields || type->fields[i] == key->fields[i]);
    }
    return same;
}

static const Type *share(Kernel *kernel, TypeKey key)
{
    Type shape = {.kind = key.kind, .name = key.name, .count = key.parts.count, .size = 1};
    shape.generic = key.kind == TYPE_VARIABLE;
    uint64_t hash = hash_mix(key.kind, (uintptr_t)key.name);
    for (size_t i = 0; i < key.parts.count; i++) {
        const Type *part = key.parts.items[i];
        if (!part || part->kind == TYPE_FORMULA) {
            return part ? kernel_refuse(kernel, "a formula is not a value", NULL) : NULL;
        }
        hash = hash_mix(hash_mix(hash, part->id), key.fields ? (uintptr_t)key.fields[i] : 0);
        shape.generic |= part->generic;
        shape.depth = part->depth >= shape.depth ? part->depth + 1 : shape.depth;
        shape.size += part->size;
        if (shape.depth > TYPE_MAX_DEPTH || shape.size > TYPE_MAX_SIZE) {
            return kernel_refuse(kernel, "the type is too large", NULL);
        }
    }
    const Type *known = shared_find(kernel, SHARED_TYPE, hash, 0, same_type, &key);
    if (known || !kernel_may_grow(kernel)) {
        return known;
    }
    Type *type = kernel_allocate(kernel, 1, sizeof *type + shape.count * sizeof *type->parts);
    *type = shape;
    type->id = kernel->next.types++;
    type->fields = key.fields;
    for (size_t i = 0; i < shape.count; i++) {
        type->parts[i] = key.parts.items[i];
    }
    shared_add(kernel, SHARED_TYPE, hash, type);
    return type;
}

const Type *type_plain(Kernel *kernel, TypeKind kind, const char *name)
{
    return share(kernel, (TypeKey){.kind = kind, .name = name ? kernel_name(kernel, name) : NULL});
}

const Type *type_formula(Kernel *kernel)
{
    return kernel->formula;
}

const Type *type_integer(Kernel *kernel)
{
    return kernel->integer;
}

const Type *type_real(Kernel *kernel)
{
    return kernel->real;
}

const Type *type_variable(Kernel *kernel, const char *name)
{
    return type_plain(kernel, TYPE_VARIABLE, name);
}

const Type *type_power(Kernel *kernel, const Type *element)
{
    return share(kernel, (TypeKey){.kind = TYPE_POWER, .parts = TYPES(element)});
}

const Type *type_product(Kernel *kernel, Types parts)
{
    bool valid = require(kernel, parts.count >= 2, "a product needs two parts or more", NULL);
    return valid ? share(kernel, (TypeKey){TYPE_PRODUCT, .parts = parts}) : NULL;
}

const Type *type_binding(Kernel *kernel, Names fields, Types parts)
{
    bool valid = fields.count == parts.count;
    const char **names = kernel_allocate(kernel, fields.count, sizeof *names);
    for (size_t i = 0; i < fields.count; i++) {
        valid = valid && (i == 0 || strcmp(fields.items[i - 1], fields.items[i]) < 0);
        names[i] = kernel_name(kernel, fields.items[i]);
    }
    require(kernel, valid, "a binding needs fields in increasing order, each with a type", NULL);
    return valid ? share(kernel, (TypeKey){TYPE_BINDING, NULL, names, parts}) : NULL;
}

bool type_is_number(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_REAL;
}

bool type_is_tuple(const Type *type)
{
    return type->kind == TYPE_PRODUCT || type->kind == TYPE_BINDING;
}

size_t types_find(Types types, const Type *type)
{
    size_t place = 0;
    while (place < types.count && types.items[place] != type) {
        place++;
    }
    return place;
}

const Type *type_substitute(Kernel *kernel, const Type *type, TypeSubstitution substitution)
{
    if (!type || !type->generic || substitution.variables.count == 0) {
        return type;
    }
    if (type->kind == TYPE_VARIABLE) {
        size_t place = types_find(substitution.variables, type);
        return place < substitution.variables.count ? substitution.types.items[place] : type;
    }
    const Type *few[2];
    const Type **parts = ROOM(kernel, few, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = type_substitute(kernel, type->parts[i], substitution);
    }
    return share(kernel, (TypeKey){type->kind, NULL, type->fields, {parts, type->count}});
}

/* Copies the list, so that earlier substitutions that share it stay as they were. */
static Types extended(Kernel *kernel, Types types, const Type *last)
{
    const Type **items = kernel_allocate(kernel, types.count + 1, sizeof *items);
    for (size_t i = 0; i <= types.count; i++) {
        items[i] = i < types.count ? types.items[i] : last;
    }
    return (Types){items, types.count + 1};
}

bool type_match(Kernel *kernel, const Type *pattern, const Type *type,
                TypeSubstitution *substitution)
{
    if (!pattern->generic || type->kind == TYPE_FORMULA) {
        return pattern == type;
    }
    if (pattern->kind == TYPE_VARIABLE) {
        size_t place = types_find(substitution->variables, pattern);
        if (place < substitution->variables.count) {
            return substitution->types.items[place] == type;
        }
        substitution->variables = extended(kernel, substitution->variables, pattern);
        substitution->types = extended(kernel, substitution->types, type);
        return true;
    }
    bool matches = pattern->kind == type->kind && pattern->count == type->count;
    for (size_t i = 0; matches && i < pattern->count; i++) {
        matches = (!pattern->fields || pattern->fields[i] == type->fields[i]) &&
                  type_match(kernel, pattern->parts[i], type->parts[i], substitution);
    }
    return matches;
}

void type_collect_variables(Kernel *kernel, const Type *type, Types *variables)
{
    if (type->kind == TYPE_VARIABLE && types_find(*variables, type) == variables->count) {
        APPEND(kernel, *variables, type);
    }
    for (size_t i = 0; type->generic && i < type->count; i++) {
        type_collect_variables(kernel, type->parts[i], variables);
    }
}
