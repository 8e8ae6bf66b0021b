# cmake -DPROGRAM=PATH -DSUMMARY=TEXT -DPAGE=PATH -P Manual.cmake
# Makes a manual page from a program's --help, so that the two cannot differ. In that text, the first
# line is the usage, a line that ends in a colon is a heading, and an indented line is a term, two
# spaces and its description, which may continue on further indented lines.
get_filename_component(name ${PROGRAM} NAME)
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${PROGRAM} --version OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "\\" "\\e" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
string(REGEX REPLACE "^Usage: ([^\n]+)\n+" "\\1\n.SH DESCRIPTION\n" help "${help}")
string(REGEX REPLACE "\n+([A-Z][^\n]*):\n+" "\n.SS \\1\n" help "${help}")
string(REGEX REPLACE "\n+  ([^ ])" "\n.TP\n\\\\fB\\1" help "${help}")
string(REGEX REPLACE "\n?  +" "\n\\\\&" help "${help}")
string(REGEX REPLACE "\n(\\\\fB[^\n]+)" "\n\\1\\\\fR" help "${help}")
string(REPLACE "\n\n" "\n.PP\n" help "${help}")
string(TOUPPER ${name} title)
string(TIMESTAMP date "%Y-%m-%d" UTC)
set(others trebuchet trebuchetd trebuchet-viewer)
list(REMOVE_ITEM others ${name})
list(JOIN others " (1),\n.BR " others)

file(WRITE ${PAGE} ".TH ${title} 1 ${date} \"${version}\"
.nh
.ad l
.SH NAME
${name} \\- ${SUMMARY}
.SH SYNOPSIS
${help}.SH SEE ALSO
.BR ${others} (1),
and the manual in the directory share/doc/trebuchet.
")
