-- Reads the status, and with it some records and some operations' markers.
--
-- ARGV   how many records; their keys; the operations' ids
-- Reply  status, each record or nil, each marker or nil

local function get(hash, first, last)
  return first <= last and redis.call('HMGET', hash, unpack(ARGV, first, last)) or {}
end

local last_key = ARGV[1] + 1
return {
  partition.report(partition.status()),
  get(partition.records, 2, last_key),
  get(partition.markers, last_key + 1, #ARGV),
}
