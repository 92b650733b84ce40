# Makes countries.txt from two of the tz database's tables, which are in the public domain.
BEGIN { FS = "\t" }
/^#/ { next }
FILENAME ~ /iso3166/ { name[$1] = $2; order[++count] = $1; next }
{ zones[$1] = zones[$1] " " $3 }
END {
	for (i = 1; i <= count; i++) {
		code = order[i]
		if (code in zones) print code "\t" name[code] "\t" substr(zones[code], 2)
	}
}
