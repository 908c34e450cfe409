-- Reads the status, and with it a record and an operation's marker.
--
-- ARGV   a record's key or nothing; an operation's id or nothing
-- Reply  status, the record or nil, the marker or nil

local function get(hash, field)
  return #field > 0 and redis.call('HGET', hash, field)
end

return { partition.report(partition.status()), get(partition.records, ARGV[1]), get(partition.markers, ARGV[2]) }
