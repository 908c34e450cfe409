-- One bounded round of housekeeping: hands out the records that are due, and drops what is no longer needed.
--
-- ARGV   epoch, the most records to hand out or to forget, the last entry that the ledger's tables have
-- Reply  status, the keys of the records that are due, whether there is more to do

-- A record that is handed out comes up again after this long, so one that cannot be finished blocks no other.
local LEASE = 2000000
-- Committed entries stay this long or up to twice that, for the other nodes' copies of the levels to follow.
local KEEP_ENTRIES = 3000000
-- Markers have no index by time, to stay small. This many rounds walk them all, unless there are millions.
local ROUNDS_A_WALK, MOST_MARKERS_A_ROUND = 500, 5000

local status, digits = partition.status(), partition.digits
local now, limit = status.now, tonumber(ARGV[2])
if status.epoch ~= ARGV[1] or status.state ~= 'open' then
  return { partition.report(status), {}, 0 }
end
local trim_at, trim_to, cursor = unpack(redis.call('HMGET', partition.meta, 'trim_at', 'trim_to', 'marker_cursor'))

local function reached(set)
  return redis.call('ZRANGE', set, '-inf', digits(now), 'BYSCORE', 'LIMIT', '0', ARGV[2])
end

local due = reached(partition.deadlines)
for _, key in ipairs(due) do
  redis.call('ZADD', partition.deadlines, digits(now + LEASE), key)
end

-- A record that is gone is read from the tables, so the log's having it is not enough.
local forgotten, projected = {}, math.min(tonumber(ARGV[3]), status.committed_number)
for _, key in ipairs(reached(partition.finished)) do
  local record = redis.call('HGET', partition.records, key)
  if record and select(2, struct.unpack(partition.RECORD, record)) > projected then
    break
  end
  forgotten[#forgotten + 1] = key
end
partition.call_many('HDEL', partition.records, forgotten)
partition.call_many('ZREM', partition.finished, forgotten)

if now >= (tonumber(trim_at) or 0) and redis.call('XLEN', partition.journal) > 0 then
  redis.call('XTRIM', partition.journal, 'MINID', digits((tonumber(trim_to) or 0) + 1))
  redis.call('HSET', partition.meta, 'trim_at', digits(now + KEEP_ENTRIES), 'trim_to', digits(status.committed_number))
end

local share = math.min(100 + math.floor(redis.call('HLEN', partition.markers) / ROUNDS_A_WALK), MOST_MARKERS_A_ROUND)
local scan, expired = redis.call('HSCAN', partition.markers, cursor or '0', 'COUNT', digits(share)), {}
for at = 1, #scan[2], 2 do
  if select(3, struct.unpack(partition.MARKER, scan[2][at + 1])) * 1000000 <= now then
    expired[#expired + 1] = scan[2][at]
  end
end
partition.call_many('HDEL', partition.markers, expired)
if scan[1] ~= (cursor or '0') then
  redis.call('HSET', partition.meta, 'marker_cursor', scan[1])
end

return { partition.report(status), due, (#due == limit or #forgotten == limit or #expired * 2 > share) and 1 or 0 }
