module gnosketch/go

go 1.22
