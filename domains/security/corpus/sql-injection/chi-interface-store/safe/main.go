package main

import (
	"context"
	"encoding/json"
	"net/http"

	"example.com/shop/store"
	"github.com/go-chi/chi/v5"
)

type Finder interface {
	Find(ctx context.Context, sku string) (string, error)
}

func product(finder Finder) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name, _ := finder.Find(r.Context(), chi.URLParam(r, "sku"))
		json.NewEncoder(w).Encode(name)
	}
}

func main() {
	router := chi.NewRouter()
	router.Get("/products/{sku}", product(store.Open()))
	http.ListenAndServe(":8080", router)
}
