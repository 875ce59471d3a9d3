module example.com/shop

go 1.22

require example.com/muxer v1.8.0

replace example.com/muxer => example.com/muxer v1.7.0
