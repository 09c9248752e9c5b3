package live

import "context"

// all returns the names of the structures of a kind.
func (r Realm) all(ctx context.Context, kind string) (names []string, _ error) {
	survey, err := r.find(ctx, kind)
	for _, s := range survey.found {
		names = append(names, s.name)
	}
	return names, err
}

// follow returns the identity of the struct that a pointer leads to.
func (r Realm) follow(ctx context.Context, pointer value) (stored struct{ ObjectInfo struct{ ID, Hash string } }, _ error) {
	holder, err := r.load(ctx, pointer.base())
	if err != nil {
		return stored, err
	}
	places := append(append(holder.Fields, holder.List...), holder.Value)
	answer := struct{ Value any }{&stored}
	err = r.ask(ctx, "vm/qobject_json", places[pointer.content().Index].content().ObjectID, &answer)
	return stored, err
}
