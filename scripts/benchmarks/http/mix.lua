-- A script for wrk that sends the realistic mix. Its argument is a file with a seat on each line,
-- parted by tabs: the path; the headers, parted by "|"; "ids" to send delivery ids; and the bodies.
--
-- The requests go round the seats, and each seat goes round its bodies. There are many more seats
-- than connections, so a seat's last message has been answered before its next is sent.
dofile("report.lua")

-- wrk keeps back the first request that its script makes.
local seats, sent = {}, -1

function init(args)
  for line in io.lines(args[1]) do
    local path, headers, ids, rest = line:match("([^\t]+)\t([^\t]+)\t([^\t]+)\t(.+)")
    local bodies = {}
    for body in rest:gmatch("[^\t]+") do bodies[#bodies + 1] = body end
    local head = "POST " .. path .. " HTTP/1.1\r\nHost: 127.0.0.1\r\n"
      .. headers:gsub("|", "\r\n") .. "\r\nContent-Length: "
    seats[#seats + 1] = { head = head, has_ids = ids == "ids", bodies = bodies }
  end
end

function request()
  local seat = seats[sent % #seats + 1]
  local body = seat.bodies[math.floor(sent / #seats) % #seat.bodies + 1]
  if seat.has_ids then body = body .. "&message_id=" .. sent end
  sent = sent + 1
  return seat.head .. #body .. "\r\n\r\n" .. body
end
