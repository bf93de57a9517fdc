# Turns PO files into the C tables that common/base/i18n.h declares. Run it with LC_ALL=C, so that it
# sorts as strcmp() does. Fuzzy and empty translations are left out, as msgfmt leaves them out.

function quoted(line) {
    sub(/^[^"]*"/, "", line)
    sub(/"[ \t\r]*$/, "", line)
    return line
}

function end_entry(    at, key) {
    if (text["msgid"] != "" && text["msgstr"] != "" && !fuzzy) {
        key = text["msgid"]
        gsub(/\\"/, "\"", key)
        gsub(/\\n/, "\n", key)
        for (at = ++count; at > 1 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1]
            rows[at] = rows[at - 1]
        }
        keys[at] = key
        rows[at] = "    {\"" text["msgid"] "\", \"" text["msgstr"] "\"},"
    }
    text["msgid"] = text["msgstr"] = part = ""
    fuzzy = 0
}

function end_file(    at) {
    end_entry()
    if (lang == "")
        return
    print "static const Translation " lang "[] = {"
    for (at = 1; at <= count; at++)
        print rows[at]
    print "    {NULL, NULL},\n};"
    words = words "\"" lang "\", "
    catalogues = catalogues ", {" lang ", " count + 0 "}"
    count = 0
}

BEGIN { print "/* Generated from common/po. */\n#include \"common/base/i18n.h\"" }
FNR == 1 { end_file(); lang = FILENAME; sub(/.*\//, "", lang); sub(/\.po$/, "", lang) }
/^(#|msgid )/ && part == "msgstr" { end_entry() }
/^#,.*fuzzy/ { fuzzy = 1 }
/^msg(id|str) / { part = $1 }
/^(msgid |msgstr |")/ { text[part] = text[part] quoted($0) }
END {
    end_file()
    print "const char *const LANG_WORDS[] = {\"en\", " words "NULL};"
    print "const Catalogue CATALOGUES[] = {{NULL, 0}" catalogues "};"
}
