# Writes the .po files in CATALOGUES as the C source file OUTPUT. msgfmt validates each, and msgattrib
# sorts it. Its strings and plural expression are already C, so only its keywords are rewritten.
# Unlike .mo files, the tables share one copy of each English id with the code, which keeps the
# offline page small.
cmake_minimum_required(VERSION 3.20)
set(ENV{LC_ALL} C.UTF-8) # In a container, which has the C locale, msggrep and msgfilter would warn.

# Sets `variable` to the value of the header field `name`, which must match the regex `pattern`.
function(read_header_field variable name pattern)
  if(NOT header MATCHES "\n\"${name}: (${pattern})\\\\n\"")
    message(FATAL_ERROR "${path}: the header needs the field \"${name}: ${pattern}\". See docs/languages.md.")
  endif()
  set(${variable} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Appends to `tables` a treb_translations named `name`, from the PO text `entries`, which starts with a
# blank line. `base` is the C expression for its member of that name.
function(append_table name entries base)
  string(REGEX REPLACE "\n#:[^\n]* web-viewer/[^\n]*" "\n.is_for_web = true," entries "${entries}")
  string(REGEX REPLACE "\n#[^\n]*" "" entries "${entries}")
  string(REGEX REPLACE "\nmsgctxt ([^\n]*)" "\n.context = \\1," entries "${entries}")
  string(REPLACE "\nmsgid " "\n.id = " entries "${entries}")
  string(REPLACE "\nmsgid_plural " ",\n.plural_id = " entries "${entries}")
  string(REGEX REPLACE "\nmsgstr(\\[0\\])? " ",\n.forms = " entries "${entries}")
  string(REGEX REPLACE "\nmsgstr\\[[1-9]\\] " " \"\\\\0\" " entries "${entries}")
  string(SUBSTRING "${entries}" 2 -1 entries)
  string(REPLACE "\n\n" "},\n{" entries "${entries}")

  string(APPEND tables
    "static const treb_translation ${name}_entries[] = {\n{${entries}}};\n"
    "static const treb_translations ${name} = {${name}_entries,\n"
    "    sizeof ${name}_entries / sizeof(treb_translation), ${form_count}, ${symbol}_select_form, ${base}};\n")
  set(tables "${tables}" PARENT_SCOPE)
endfunction()

set(tables "")
set(rows "")
foreach(path ${CATALOGUES})
  get_filename_component(symbol ${path} NAME_WE)
  string(REPLACE "_" "-" tag ${symbol})
  string(MAKE_C_IDENTIFIER "catalogue_${symbol}" symbol)
  execute_process(COMMAND ${MSGFMT} --check --output-file=/dev/null ${path} RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${errors}")
  endif()
  set(normalize_command ${MSGATTRIB} --force-po --no-obsolete --clear-fuzzy --empty --sort-output --width=100000 ${path})
  execute_process(OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY COMMAND ${normalize_command})
  string(FIND "${text}" "\n\n" header_size)
  if(header_size EQUAL -1)
    message(FATAL_ERROR "${path} has no entries. Run scripts/catalogues update.")
  endif()
  string(SUBSTRING "${text}" 0 ${header_size} header)
  string(SUBSTRING "${text}" ${header_size} -1 entries)

  read_header_field(content_type Content-Type "text/plain; charset=[Uu][Tt][Ff]-8")
  read_header_field(plural_forms Plural-Forms "nplurals *= *[1-9] *; *plural *=[-+*/%n0-9 ()!=<>&|?:]+;? *")
  read_header_field(name X-Language-Name "[^\n]+")
  read_header_field(decimal_mark X-Decimal-Mark "[.,]")
  read_header_field(group_separator X-Group-Separator "[.,']|space")
  read_header_field(csv_separator X-CSV-Separator "[,;]")
  read_header_field(is_model_translated X-Model-Translated "true|false")
  string(REPLACE "space" " " group_separator "${group_separator}")
  string(REGEX MATCH "[1-9]" form_count "${plural_forms}")
  string(REGEX REPLACE ".*plural *=" "" plural_expression "${plural_forms}")
  string(APPEND tables "static unsigned long ${symbol}_select_form(unsigned long n) { return ${plural_expression}; }\n")
  append_table(${symbol} "${entries}" 0)

  set(point_members "\"\"")
  if(header MATCHES "X-Point-Regions")
    read_header_field(regions X-Point-Regions "[A-Z0-9][A-Z0-9 ]+")
    read_header_field(point_group_separator X-Point-Group-Separator "[,']|space")
    read_header_field(point_csv_separator X-Point-CSV-Separator "[,;]")
    string(REPLACE "space" " " point_group_separator "${point_group_separator}")
    string(REGEX MATCH "[^ ]+" first_region "${regions}")
    # The variant has its own copy of only those entries that have a literal decimal comma.
    set(point_symbol ${symbol})
    execute_process(OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY COMMAND ${normalize_command}
      COMMAND ${MSGGREP} --msgstr -e "[0-9],[0-9]"
      COMMAND ${MSGFILTER} --keep-header --width=100000 sed -E "s/([0-9]),([0-9])/\\1.\\2/g")
    string(FIND "${text}" "\n\n" header_size)
    if(NOT header_size EQUAL -1)
      set(point_symbol ${symbol}_point)
      string(SUBSTRING "${text}" ${header_size} -1 entries)
      append_table(${point_symbol} "${entries}" &${symbol})
    endif()
    string(CONCAT point_members "\"${regions}\", {\"${tag}-${first_region}\", \"${name}\", '.', "
      "\"${point_group_separator}\", '${point_csv_separator}', ${is_model_translated}, &${point_symbol}}")
  endif()

  string(APPEND rows "    {{\"${tag}\", \"${name}\", '${decimal_mark}', \"${group_separator}\", "
    "'${csv_separator}', ${is_model_translated}, &${symbol}}, ${point_members}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"proto/catalogues.h\"\n${tables}"
  "const treb_compiled_catalogue treb_compiled_catalogues[] = {\n${rows}    {0},\n};\n")
