#include "cli/oracle/table/csv.h"

#include <csv.h>
#include <string.h>

enum { BUFFER_STEP = 64 << 10 };

/* A tab comes first, so that a table of one column may have commas in its cells. */
static const unsigned char separators[] = {CSV_TAB, ';', CSV_COMMA};

typedef enum { SPLIT_WHOLE, SPLIT_OPEN, SPLIT_MALFORMED } Split;

/* What stands over one position of a row. */
typedef struct {
    const Column *column; /* or NULL if its cells are passed over */
    bool is_note;
} Heading;

struct CsvReader {
    Lines *lines;
    const Columns *columns;
    struct csv_parser parser;
    GArray *headings;      /* of Heading, up to the last that has any text */
    size_t inner_newlines; /* so far: they make a line, but not a row */

    /* The row in hand. */
    GString *text;   /* each cell, with a NUL after it */
    GArray *offsets; /* of size_t, into that */
    size_t filled;   /* the position of the last cell that has any text, or 0 */
    size_t count;    /* of its cells, even those past the limit */
    bool is_whole;
};

CsvReader *csv_reader_new(Lines *lines, const Columns *columns)
{
    CsvReader *reader = g_new(CsvReader, 1);
    *reader = (CsvReader){
        .lines = lines,
        .columns = columns,
        .headings = g_array_new(FALSE, FALSE, sizeof(Heading)),
        .text = g_string_new(NULL),
        .offsets = g_array_new(FALSE, FALSE, sizeof(size_t)),
    };
    csv_init(&reader->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_realloc_func(&reader->parser, g_realloc);
    csv_set_blk_size(&reader->parser, BUFFER_STEP);
    return reader;
}

void csv_reader_free(CsvReader *reader)
{
    csv_free(&reader->parser);
    g_array_unref(reader->headings);
    g_array_unref(reader->offsets);
    g_string_free(reader->text, TRUE);
    g_free(reader);
}

/* Splitting a row into cells. */

static void take_cell(void *bytes, size_t length, void *context)
{
    CsvReader *reader = context;
    char *text = bytes;
    for (; length > 0 && g_ascii_isspace(text[0]); length--) {
        text++;
    }
    while (length > 0 && g_ascii_isspace(text[length - 1])) {
        length--;
    }
    reader->count++;
    reader->filled = length > 0 ? reader->count : reader->filled;
    if (reader->count > ROW_MAX_CELLS) {
        return;
    }

    /* A NUL would cut the cell short, so it becomes a byte that is no UTF-8 and is refused. */
    for (char *nul = text; length > 0 && (nul = memchr(nul, 0, length - (size_t)(nul - text)));) {
        *nul = '\xFF';
    }
    g_array_append_val(reader->offsets, reader->text->len);
    g_string_append_len(reader->text, text, (gssize)length);
    g_string_append_c(reader->text, '\0');
}

static void take_end(int terminator, void *context)
{
    (void)terminator;
    ((CsvReader *)context)->is_whole = true;
}

static const char *cell_at(const CsvReader *reader, size_t position)
{
    return reader->text->str + g_array_index(reader->offsets, size_t, position - 1);
}

static Split split_more(CsvReader *reader, Line line)
{
    struct csv_parser *parser = &reader->parser;
    if (csv_parse(parser, line.text, line.length, take_cell, take_end, reader) < line.length) {
        return SPLIT_MALFORMED;
    }
    csv_parse(parser, "\n", 1, take_cell, take_end, reader);
    return reader->is_whole ? SPLIT_WHOLE : SPLIT_OPEN;
}

static Split split_first(CsvReader *reader, Line line)
{
    csv_fini(&reader->parser, NULL, NULL, NULL);
    g_string_truncate(reader->text, 0);
    g_array_set_size(reader->offsets, 0);
    reader->filled = 0;
    reader->count = 0;
    reader->is_whole = false;
    return split_more(reader, line);
}

/* Follows a quoted cell over later lines. If it does not end well, those are rows after all. */
static bool split_rest(CsvReader *reader, size_t length)
{
    lines_hold(reader->lines);
    Split split = SPLIT_OPEN;
    size_t taken = 0;
    Line line;
    while (split == SPLIT_OPEN && length <= LINE_MAX_BYTES && lines_next(reader->lines, &line)) {
        split = split_more(reader, line);
        length += line.length + 1;
        taken++;
    }
    bool is_whole = split == SPLIT_WHOLE && length <= LINE_MAX_BYTES;
    lines_resume(reader->lines, !is_whole);
    reader->inner_newlines += is_whole ? taken : 0;
    return is_whole;
}

/* The header. */

/* How many variables the line names, or 0 if that may be the chance of a title. */
static size_t likeness_to_header(CsvReader *reader, Line line, unsigned char separator)
{
    csv_set_delim(&reader->parser, separator);
    if (split_first(reader, line) != SPLIT_WHOLE || reader->filled > ROW_MAX_CELLS) {
        return 0;
    }
    size_t known = 0;
    size_t others = 0;
    bool has_operation = false;
    for (size_t position = 1; position <= reader->filled; position++) {
        const char *text = cell_at(reader, position);
        if (*text && !heading_is_note(text)) {
            const Column *column = columns_find(reader->columns, text, NULL);
            known += column && column->role != COLUMN_CONSTANT;
            others += !column;
            has_operation |= column && column == reader->columns->operation;
        }
    }
    return known > 1 || has_operation || known >= others ? known : 0;
}

/* Leaves the line split, if it is the header. */
static bool is_header(CsvReader *reader, Line line)
{
    size_t most = 0;
    unsigned char best = CSV_COMMA;
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        size_t likeness = likeness_to_header(reader, line, separators[i]);
        best = likeness > most ? separators[i] : best;
        most = MAX(most, likeness);
    }
    return most > 0 && likeness_to_header(reader, line, best) > 0;
}

static Heading read_heading(const CsvReader *reader, size_t position, Run *header)
{
    const char *text = cell_at(reader, position);
    if (!*text || heading_is_note(text)) {
        return (Heading){.is_note = *text != '\0'};
    }
    g_autofree char *complaint = NULL;
    const Column *column = columns_find(reader->columns, text, &complaint);
    if (!column) {
        run_flaw(header, position, text, complaint);
    } else if (header->cells[column->index].position > 0) {
        run_spoil(header, position, text, "column %zu is %s too",
                  header->cells[column->index].position, column->name);
    } else {
        header->cells[column->index].position = position;
    }
    return (Heading){.column = column};
}

static bool lack_header(const Columns *columns, Run *header)
{
    g_autofree char *names = columns_list(columns);
    return run_spoil(header, 0, NULL,
                     "there is no header: one of the first rows must name %s%s, with commas, "
                     "semicolons or tabs between them",
                     columns->machine
                         ? "the columns, which are `operation` and the inputs and outputs"
                         : "the variables ",
                     columns->machine ? "" : names);
}

bool csv_reader_find_header(CsvReader *reader, Line first, Run *header)
{
    Line line = first;
    while (!is_header(reader, line)) {
        if (line.number > first.number + TITLE_MAX_ROWS - 1 || !lines_next(reader->lines, &line)) {
            run_reset(header, first.number, first.number);
            return lack_header(reader->columns, header);
        }
    }
    run_reset(header, line.number, line.number);
    for (size_t position = 1; position <= reader->filled; position++) {
        Heading heading = read_heading(reader, position, header);
        g_array_append_val(reader->headings, heading);
    }
    return true;
}

/* Runs. */

static const char *name_at(const CsvReader *reader, size_t position)
{
    const Column *column = position <= reader->headings->len
                               ? g_array_index(reader->headings, Heading, position - 1).column
                               : NULL;
    return column ? column->name : NULL;
}

static void fill(const CsvReader *reader, Run *run)
{
    size_t width = reader->headings->len;
    if (reader->filled > width) {
        run_spoil(run, width + 1, NULL, "the row has %zu cells and the header has %zu; %s",
                  reader->filled, width,
                  csv_get_delim((struct csv_parser *)&reader->parser) == CSV_COMMA
                      ? "put a value that has commas in double quotes, and write no decimal comma"
                      : "put a value that has the separator in double quotes");
        return;
    }
    for (size_t position = 1; position <= width; position++) {
        Heading heading = g_array_index(reader->headings, Heading, position - 1);
        if (position > reader->count && heading.column && !reader->columns->machine) {
            run_spoil(run, position, heading.column->name, "the row ends before this column");
            return;
        }
        const char *text = position <= reader->count ? cell_at(reader, position) : "";
        if (heading.column) {
            run->cells[heading.column->index] = (Cell){text, position};
        } else if (heading.is_note && !run->label) {
            run->label = text;
        }
    }
}

bool csv_reader_next(CsvReader *reader, Run *run)
{
    Line line;
    while (lines_next(reader->lines, &line)) {
        run_reset(run, line.number - reader->inner_newlines, line.number);
        Split split = split_first(reader, line);
        size_t position = reader->count + 1;
        if (split == SPLIT_MALFORMED) {
            run_spoil(run, position, name_at(reader, position),
                      "a double quote is missing or out of place");
        } else if (split == SPLIT_OPEN && !split_rest(reader, line.length)) {
            run_spoil(run, position, name_at(reader, position), "a double quote is not closed");
        } else if (reader->filled > 0) {
            fill(reader, run);
        } else {
            continue;
        }
        return true;
    }
    return false;
}
