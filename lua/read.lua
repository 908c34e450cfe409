-- Reads the status, and with it some records, operations' markers and counters.
--
-- ARGV   how many records; how many markers; the records' keys, the operations' ids and the counters' keys
-- Reply  status, then for each of the three kinds a list of each value or nil

local function get(hash, first, last)
  return first <= last and redis.call('HMGET', hash, unpack(ARGV, first, last)) or {}
end

local last_record = 2 + ARGV[1]
local last_marker = last_record + ARGV[2]
return {
  partition.report(partition.status()),
  get(partition.records, 3, last_record),
  get(partition.markers, last_record + 1, last_marker),
  get(partition.counters, last_marker + 1, #ARGV),
}
