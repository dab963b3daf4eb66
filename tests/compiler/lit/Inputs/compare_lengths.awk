# Fails unless the kernel `ours` has no more instructions than `stock`, and each samples once.
/^(ours|stock):/ { kernel = $1 }
kernel && /^\t[a-z]/ { length_of[kernel]++; samples += /image_sample/; branches += /branch/ }
/s_endpgm/ { kernel = "" }
END {
  print "ours", length_of["ours:"], "stock", length_of["stock:"]
  exit !(samples == 2 && branches == 0 && length_of["ours:"] <= length_of["stock:"])
}
