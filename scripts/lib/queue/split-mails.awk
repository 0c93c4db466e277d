# SPDX-License-Identifier: GPL-2.0-only
# Splits the Nth file (from 0) into $OUT/N.mail, its headers and message, and
# $OUT/N.diff. Undoes what editors do to a mail: a BOM, CRLF, no last newline.
# $NAMES has the patches' names.

function refuse(why)
{
	printf "error: patches/%s:%d: %s\n", names[count], FNR, why >"/dev/stderr"
	exit 1
}

function refuse_long_hunk()
{
	refuse("the hunk of line " hunk " has more lines than its @@ line counts: correct the count," \
	       " or edit the tree and run make refresh")
}

BEGIN { split(ENVIRON["NAMES"], names, " ") }

FNR == 1 {
	if (count) {
		close(mail)
		close(diff)
	}
	mail = ENVIRON["OUT"] "/" (count + 0) ".mail"
	diff = ENVIRON["OUT"] "/" (count++) ".diff"
	printf "" >mail
	printf "" >diff
	part = "headers"
	separated = has_text = old = new = hunk = 0
	sub(/^\357\273\277/, "")
}

# On every line, as git am does: an edit on another system can leave a mix.
{ sub(/\r$/, "") }

FNR == 1 && /\r./ { refuse("the lines end with CR alone: use LF or CRLF") }
FNR == 1 && /^From .* 2001[ \t]+$/ { refuse("spaces were added to the ends of the lines") }

part == "headers" && /^[A-Za-z]+:?\302\240/ {
	refuse("no-break spaces, as from a web page: get the raw patch")
}
# git drops the quotes from a name that also has accents, unless they are escaped.
part == "headers" && /^[^ \t]/ { encoded_sender = /^From: =\?UTF-8\?q\?/ }
part == "headers" && encoded_sender { gsub(/=22/, "=22=5C=22=22") }
part == "headers" && $0 == "" { part = "message" }

# These are the lines at which git am ends a message.
part != "diff" && /^(---[ \t]*$|--- [^ \t]|diff -|Index: )/ {
	if (!has_text)
		refuse("a diff without mail headers: store what git format-patch writes")
	part = "diff"
	separated = /^---[ \t]*$/
	first = FNR
}
part == "diff" && !separated && $0 == "---" {
	refuse("line " first " of the message reads as the start of a diff: indent it")
}
part == "diff" && /^From [0-9a-f]+ Mon Sep 17 / {
	refuse("a second mail: store one patch a file")
}

NF { has_text = 1 }

# git apply takes what follows a complete hunk for garbage, and would drop it.
old > 0 || new > 0 {
	if (!/^([-+ \\]|$)/) {
		old = new = hunk = 0
	} else {
		old -= !/^[+\\]/
		new -= !/^[-\\]/
		if (old < 0 || new < 0)
			refuse_long_hunk()
		print >diff
		next
	}
}
hunk && /^([-+]| +[^ ]| *\t)/ && !/^--/ { refuse_long_hunk() }
hunk && NF && !/^\\/ { hunk = 0 }
part == "diff" && /^@@ -[0-9]/ {
	hunk = FNR
	old = split($2, range, ",") > 1 ? range[2] + 0 : 1
	new = split($3, range, ",") > 1 ? range[2] + 0 : 1
}

{ print >(part == "diff" ? diff : mail) }
