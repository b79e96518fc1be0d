package capture

// OutlastLosses is outlastLosses.
var OutlastLosses = outlastLosses
