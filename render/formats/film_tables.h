// The tables that make a scene file a film's: [film], and a [[key]] for each moment that has keys.
#pragma once

#include "render/film/film.h"
#include "render/formats/toml_keys.h"

namespace juliascope {

std::string film_tables(const Film& film);

// Takes those tables from the file's `keys`. None if it has neither. Throws InputError.
std::optional<Film> read_film(const TomlText& toml, TableKeys& keys, const Scene& scene,
                              Warnings& warnings);

}  // namespace juliascope
