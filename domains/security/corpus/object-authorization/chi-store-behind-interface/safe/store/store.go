package store

import (
	"os"

	"github.com/jmoiron/sqlx"
)

type Note struct {
	ID      int
	OwnerID int
	Text    string
}

type Store struct {
	db *sqlx.DB
}

func Open() *Store {
	return &Store{db: sqlx.MustConnect("pgx", os.Getenv("DATABASE_URL"))}
}

func (s *Store) ByID(id string) (*Note, error) {
	var note Note
	if err := s.db.Get(&note, "SELECT * FROM notes WHERE id = $1", id); err != nil {
		return nil, err
	}
	return &note, nil
}
