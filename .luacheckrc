std = "lua51"
max_line_length = 120
-- Redis provides the first four. Each file of lua/include is bound to its name ahead of the scripts that use it.
read_globals = { "redis", "struct", "KEYS", "ARGV", "partition", "moves" }
