/* One move on each of a level's last paths. Compiled once for each width of lanes.h. */
LANES_FUNCTION void KT_JOIN(kt_step_batch_, KT_LANES)(
    kt_level *level, kt_level *below, size_t count, const uint16_t *neighbours, uint16_t allowed
) {
    Table table = load_table(neighbours);
    Lanes may_stand = splat(allowed);
    size_t size = level->size, kept = size - count, born = below->size;

    /* Lanes past the end have no move and no free square, so they are dropped like dead ends. */
    memset(level->untried + size, 0, KT_LANES * sizeof(uint16_t));
    memset(level->free_next + size, 0, KT_LANES * sizeof(uint16_t));
    for (size_t index = size - count; index < size; index += KT_LANES) {
        Lanes untried = load(level->untried + index);
        Lanes free_here = load(level->free_here + index), free_next = load(level->free_next + index);
        Lanes later = without_lowest(untried), taken = either_not_both(untried, later);
        Lanes onward = both(look_up(table, taken), both(free_next, may_stand));

        Choice goes_on = nonempty(onward);
        store_chosen(below->untried + born, goes_on, onward);
        store_chosen(below->free_here + born, goes_on, free_next);
        store_chosen(below->free_next + born, goes_on, either_not_both(free_here, taken));
        born += count_of(goes_on);

        Choice forks = nonempty(later);
        store_chosen(level->untried + kept, forks, later);
        store_chosen(level->free_here + kept, forks, free_here);
        store_chosen(level->free_next + kept, forks, free_next);
        kept += count_of(forks);
    }
    level->size = kept, below->size = born;
}
