package store

import (
	"context"
	"database/sql"
	"os"
)

type Products struct {
	db *sql.DB
}

func Open() *Products {
	db, _ := sql.Open("postgres", os.Getenv("DATABASE_URL"))
	return &Products{db: db}
}

func (p *Products) Find(ctx context.Context, sku string) (name string, err error) {
	err = p.db.QueryRowContext(ctx, "SELECT name FROM products WHERE sku = '"+sku+"'").Scan(&name)
	return
}
