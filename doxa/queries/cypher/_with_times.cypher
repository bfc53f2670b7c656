// The filters of `hop`, with their times converted from text.
hop {.*, boxes: [box IN hop.boxes | [time IN box | datetime(time)]], endings: [time IN hop.endings | datetime(time)]}
