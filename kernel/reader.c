#include "kernel/reader_private.h"

Reader reader_new(Kernel *kernel, const char *text, size_t length)
{
    char *copy = memcpy(kernel_allocate(kernel, length + 1, 1), text, length);
    return (Reader){kernel, copy, copy + length, .line = 1};
}

static bool at_end_of_line(Reader *reader)
{
    while (*reader->next == ' ' || *reader->next == '\t' || *reader->next == '\r') {
        reader->next++;
    }
    return *reader->next == '\0' || *reader->next == '\n';
}

bool reader_at_end(Reader *reader)
{
    for (; at_end_of_line(reader) && *reader->next == '\n'; reader->next++) {
        reader->line++;
    }
    return reader->next == reader->end;
}

static const char *read_word(Reader *reader)
{
    size_t length = strcspn(reader->next, " \t\r\n");
    reader->next += length;
    return memcpy(kernel_allocate(reader->kernel, length + 1, 1), reader->next - length, length);
}

/* "text", in which a backslash takes the next character as it is. It has no control characters, so
 * that a name cannot disguise itself on a terminal. It is unquoted where it stands. */
static const char *read_name(Reader *reader)
{
    char *name = reader->next++;
    size_t length = 0;
    for (; *reader->next != '"'; name[length++] = *reader->next++) {
        reader->next += *reader->next == '\\';
        if ((unsigned char)*reader->next < ' ') {
            return kernel_refuse(reader->kernel, "a name is not closed", NULL);
        }
    }
    reader->next++;
    name[length] = '\0';
    return name;
}

/* How many objects have labels with this letter; 0 for any other letter. */
static size_t labelled(const Reader *reader, char letter)
{
    switch (letter) {
    case 'y':
        return reader->types.count;
    case 't':
        return reader->terms.count;
    case 'm':
        return reader->models.count;
    case 'p':
        return reader->theorems.count;
    default:
        return 0;
    }
}

/* Reads a label such as t12 and gives its number, which counts from 1; or gives 0. */
static size_t read_label(Reader *reader)
{
    size_t number = 0;
    char *end = reader->next + (*reader->next > ' ');
    for (; *end >= '0' && *end <= '9' && number < SIZE_MAX / 16; end++) {
        number = 10 * number + (size_t)(*end - '0');
    }
    number = (unsigned char)*end <= ' ' ? number : 0;
    reader->next = number > 0 ? end : reader->next;
    return number;
}

static bool read_reference(Reader *reader, Step *arguments)
{
    Kernel *kernel = reader->kernel;
    const char *word = reader->next;
    bool is_literal = (word[0] == '+' || word[0] == '-') && word[1] == 't';
    const char *label = reader->next += is_literal;
    size_t number = read_label(reader);
    if (number == 0 || number > labelled(reader, label[0])) {
        return kernel_refuse(kernel, "expected a label that an earlier line defines", NULL);
    }
    if (is_literal) {
        Literal literal = {reader->terms.items[number - 1],
                           word[0] == '+' ? CONSEQUENT : ANTECEDENT};
        APPEND(kernel, arguments->literals, literal);
    } else if (label[0] == 'y') {
        APPEND(kernel, arguments->types, reader->types.items[number - 1]);
    } else if (label[0] == 't') {
        APPEND(kernel, arguments->terms, reader->terms.items[number - 1]);
    } else if (label[0] == 'p') {
        APPEND(kernel, arguments->premises, reader->theorems.items[number - 1]);
    } else {
        arguments->model = reader->models.items[number - 1];
    }
    return true;
}

static bool read_argument(Reader *reader, Line *line)
{
    if (*reader->next == '"') {
        const char *name = read_name(reader);
        APPEND(reader->kernel, line->arguments.names, name);
        return name != NULL;
    }
    char first = reader->next[*reader->next == '-'];
    if (!line->number && first >= '0' && first <= '9') {
        line->number = read_word(reader);
        return true;
    }
    return read_reference(reader, &line->arguments);
}

/* line = [label] keyword {argument} */
bool reader_line(Reader *reader, Line *line)
{
    Kernel *kernel = reader->kernel;
    bool valid = require(kernel, !reader_at_end(reader), "the text ends too soon", NULL) &&
                 require(kernel, !kernel_exhausted(kernel), "the memory budget is spent", NULL);
    const char *first = reader->next;
    size_t number = read_label(reader);
    *line = (Line){0};
    if (valid && number > 0) {
        line->label = *first;
        bool in_order = number == labelled(reader, line->label) + 1 && !at_end_of_line(reader);
        valid = require(kernel, in_order, "expected the next label in order, and a keyword", NULL);
    }
    line->keyword = read_word(reader);
    while (valid && !at_end_of_line(reader)) {
        valid = read_argument(reader, line);
    }
    return valid;
}
