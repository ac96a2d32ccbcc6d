# Turns the text of --help into the man page `name`, dated `date`.
#
# The text is a usage, a description, and then sections under unindented headings that end in a
# colon. An entry is indented by two spaces. Two more spaces part its term from its text, which may
# go on in lines that are indented further. A second usage begins a part with subsections.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    gsub(/\^/, "\\(ha", text)
    gsub(/~/, "\\(ti", text)
    return text ~ /^\./ ? "\\&" text : text
}

# Bold, with the placeholders in italics.
function styled(text) {
    text = escaped(text)
    gsub(/[A-Z][A-Z]*/, "\\fI&\\fB", text)
    return "\\fB" text "\\fR"
}

# Escapes make a line longer, and roff's lines should be short.
function print_words(text,    words, count, i, line) {
    count = split(text, words, " ")
    line = escaped(words[1])
    for (i = 2; i <= count; i++) {
        if (length(line " " escaped(words[i])) > 72) {
            print line
            line = escaped(words[i])
        } else {
            line = line " " escaped(words[i])
        }
    }
    print line
}

function end_block() {
    if (block == "example") {
        print ".EE"
    }
    block = ""
}

function heading(title) {
    end_block()
    print (parts > 1 ? ".SS " escaped(title) : ".SH " escaped(toupper(title)))
    has_examples = title ~ /[Ee]xample/
    is_section_empty = 1
}

function prose(text) {
    if (block != "prose") {
        end_block()
        printf "%s", is_section_empty ? "" : ".PP\n"
    }
    block = "prose"
    is_section_empty = 0
    print_words(text)
}

function example(text) {
    if (block != "example") {
        printf "%s.EX\n", is_section_empty ? "" : ".PP\n"
    }
    block = "example"
    is_section_empty = 0
    print escaped(substr(text, 3))
}

function entry(text,    gap) {
    block = "entry"
    is_section_empty = 0
    gap = index(text, "  ")
    print ".TP"
    print styled(gap ? substr(text, 1, gap - 1) : text)
    if (gap) {
        print_words(substr(text, gap))
    }
}

# The first sentence of the description says what the page is about.
function begin_page(description) {
    sub(/\.( .*)?$/, "", description)
    print ".TH " toupper(name) " 1 " date " \"zetac @version@\" \"zetac manual\""
    print ".nh"
    print ".nr HY 0"
    print ".SH NAME"
    print_words(name " - " tolower(substr(description, 1, 1)) substr(description, 2))
}

# Reads the usage that begins on this line, and the first line of the description.
function begin_part(    usage, words, description) {
    split($0, words, " ")
    usage = styled(substr($0, length("Usage: ") + 1))
    while ((getline) > 0 && /^( |$)/) {
        sub(/^ *(or: *)?/, "")
        usage = usage ($0 == "" ? "" : "\n.br\n" styled($0))
    }
    description = $0
    while (description !~ /\.( |$)/ && (getline) > 0) {
        description = description " " $0
    }
    end_block()
    if (++parts == 1) {
        begin_page(description)
        print ".SH SYNOPSIS\n" usage
        heading("Description")
    } else {
        print ".SH THE COMMAND " toupper(words[2] " " words[3]) "\n" usage
        has_examples = is_section_empty = 0
    }
    prose(description)
}

/^Usage: / { begin_part(); next }
/^$/ { end_block(); next }
/^[^ ].*:$/ && block != "prose" { heading(substr($0, 1, length($0) - 1)); next }
/^  / && has_examples { example($0); next }
/^  [^ ]/ { entry(substr($0, 3)); next }
/^   / && block == "entry" { print_words($0); next }
{ prose($0) }
END { end_block() }
