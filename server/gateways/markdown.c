#include "server/gateways/markdown.h"

const reply_style markdown_style = {
    .line_break = "\n", .typed = {"`", "`"}, .verbatim = {"`", "`"}, .block = {"```\n", "\n```"}};
