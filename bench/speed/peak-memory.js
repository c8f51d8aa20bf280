// Preloaded into a command, to print its peak resident memory in kB as its last line of errors.
process.on('exit', () => process.stderr.write(`\n${process.resourceUsage().maxRSS}`));
