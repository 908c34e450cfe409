-- Reads the status, and with it some records, operations' markers and counters.
--
-- ARGV   how many records; how many markers; the records' keys, the operations' ids and the counters' keys
-- Reply  status, then for each of the three kinds a list of each value or nil

local last_record = 2 + ARGV[1]
local last_marker = last_record + ARGV[2]
return {
  partition.report(partition.status()),
  partition.get_many(partition.records, 3, last_record),
  partition.get_many(partition.markers, last_record + 1, last_marker),
  partition.get_many(partition.counters, last_marker + 1, #ARGV),
}
