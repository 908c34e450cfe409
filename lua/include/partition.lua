-- One partition: its keys, its clock and its status. Every script takes the same KEYS, in this order.

local partition = {
  meta = KEYS[1],      -- hash: the fields of `status`, below
  counters = KEYS[2],  -- hash: counter -> levels and debts, as moves.lua packs them
  records = KEYS[3],   -- hash: record key -> stamp, last entry, last durable entry, the packed record
  deadlines = KEYS[4], -- sorted set: records that a sweeper must look at, by time
  finished = KEYS[5],  -- sorted set: records that may be forgotten, by time
  markers = KEYS[6],   -- hash: operation id -> state, fingerprint, expiry in seconds, entry, subject
  journal = KEYS[7],   -- stream: one entry for each call that changed something

  RECORD = '>c8I6I6',
  MARKER = '>Bc8I4I6c16',
}

-- A whole number as text. No command is given a Lua number, which Redis 7.2.0 to 7.2.4 may write with an exponent.
function partition.digits(number)
  return string.format('%d', number)
end

-- The meta hash as a table, with `now` in microseconds. Time never runs backwards within a partition.
function partition.status()
  local format, installation, epoch, state, number, link, offset, time,
    committed_number, committed_link, committed_offset = unpack(redis.call('HMGET', partition.meta,
    'format', 'installation', 'epoch', 'state', 'number', 'link', 'offset', 'time',
    'committed_number', 'committed_link', 'committed_offset'))
  local clock = redis.call('TIME')
  return {
    format = tonumber(format) or 0, installation = installation or '', epoch = epoch or '', state = state or '',
    number = tonumber(number) or 0, link = link or '', offset = tonumber(offset) or 0,
    committed_number = tonumber(committed_number) or 0, committed_link = committed_link or '',
    committed_offset = tonumber(committed_offset) or 0,
    now = math.max(clock[1] * 1000000 + clock[2], (tonumber(time) or 0) + 1),
  }
end

-- The first element of every reply.
function partition.report(status)
  return {
    status.format, status.installation, status.epoch, status.state, status.number, status.link,
    status.committed_number, status.committed_link, status.offset - status.committed_offset, status.now,
  }
end

-- Calls a variadic command in slices, because `unpack` fails at 8,000 values.
function partition.call_many(command, key, values)
  for first = 1, #values, 4000 do
    redis.call(command, key, unpack(values, first, math.min(first + 3999, #values)))
  end
end

-- The values of the fields that a range of the arguments names, with false for each that is missing.
function partition.get_many(hash, first, last)
  local values
  for from = first, last, 4000 do
    local slice = redis.call('HMGET', hash, unpack(ARGV, from, math.min(from + 3999, last)))
    for _, value in ipairs(values and slice or {}) do
      values[#values + 1] = value
    end
    values = values or slice
  end
  return values or {}
end

return partition
