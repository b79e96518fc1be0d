#!/usr/bin/python3
"""Prints what GDAL makes of coordinate systems, one JSON line each, for the tests of assets/crs.

    reference.py > assets/crs/testdata/gdal.jsonl    a few of each kind
    reference.py all                                 every current projected system of EPSG

It needs GDAL's Python module (Debian's python3-gdal).
"""
import json
import math
import re
import struct
import sys

from osgeo import gdal, osr

# These are also written out with no code: as WKT, and as user-defined GeoKeys.
IN_EVERY_FORM = [
    4326, 4807, 3857, 3395, 3994, 32632, 23031, 31287, 31254, 31468, 2056, 21781, 27572, 27700, 3057, 3035, 3571,
    2231, 2222, 26931, 3338, 3577, 5514, 3844, 3413, 3031, 32661, 30169,
]
BY_CODE = [
    4258, 4269, 4312, 32719, 32601, 32660, 25832, 25833, 26911, 26712, 6340, 2955, 31255, 31256, 31259, 3416,
    31467, 2154, 3945, 3003, 3004, 6707, 7791, 3006, 3021, 3067, 2393, 5110, 27393, 8088, 29903, 2157, 25830,
    23030, 3794, 3912, 2180, 2177, 8353, 23700, 6430, 6625, 26912, 2927, 32145, 5070, 6350, 6393, 6394, 26935,
    3005, 3978, 3979, 3400, 32198, 2950, 2953, 6677, 6680, 2451, 2193, 2105, 27205, 5361, 24879, 9155, 22181,
    5343, 7855, 28355, 28408, 4545, 32645, 5186, 5170, 2000,
]


def system(definition):
    s = osr.SpatialReference()
    s.SetFromUserInput(definition)
    s.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return s


def points(s, side):
    """Returns [lat, lon, x, y] at side × side places over the area of use."""
    area = s.GetAreaOfUse()
    width = (area.east_lon_degree - area.west_lon_degree) % 360 or 360
    height = area.north_lat_degree - area.south_lat_degree
    transform = osr.CoordinateTransformation(system("EPSG:4326"), s)
    # Beyond the land of its shifts, GDAL leaves an old datum unshifted, which is no standard to meet.
    options = osr.CoordinateTransformationOptions()
    options.SetBallparkAllowed(False)
    strict = osr.CreateCoordinateTransformation(system("EPSG:4326"), s, options)
    if not strict and s.GetSemiMajor() == 6378137:  # a modern datum needs no shift
        strict = transform
    shares = [0.03 + 0.93 * i / (side - 1) for i in range(side)]
    found = []
    for v in shares:
        for u in shares:
            lat = round(area.south_lat_degree + v * height, 3)
            lon = round(math.remainder(area.west_lon_degree + u * width, 360), 3)
            x, y, _ = transform.TransformPoint(lon, lat)
            places = 7 if s.IsGeographic() else 2
            if math.isfinite(x + y) and strict and math.dist((x, y), strict.TransformPoint(lon, lat)[:2]) < 1e-6:
                found.append([lat, lon, round(x, places), round(y, places)])
    return found


def geokeys(s, *options):
    """Returns the three tags of a GeoTIFF that GDAL writes."""
    name = "/vsimem/keys.tif"
    raster = gdal.GetDriverByName("GTiff").Create(name, 1, 1, options=["ENDIANNESS=LITTLE", *options])
    raster.SetSpatialRef(s)
    raster = None
    file = gdal.VSIFOpenL(name, "rb")
    data = bytes(gdal.VSIFReadL(1, 1 << 20, file))
    gdal.VSIFCloseL(file)
    start, = struct.unpack_from("<I", data, 4)
    keys = {}
    for i in range(struct.unpack_from("<H", data, start)[0]):
        tag, _, count, at = struct.unpack_from("<HHII", data, start + 2 + 12 * i)
        if tag == 34735:
            keys["Directory"] = struct.unpack_from(f"<{count}H", data, at)
        elif tag == 34736:
            keys["Doubles"] = struct.unpack_from(f"<{count}d", data, at)
        elif tag == 34737:
            keys["Text"] = data[at:at + count - 1].decode(errors="replace")
    return keys


def forms(s):
    ogc = re.sub(r',AUTHORITY\[[^]]*]', "", s.ExportToWkt(["FORMAT=WKT1"]))
    ogc = re.sub(r'^(\w+)\["[^"]*"', r'\1["unnamed"', ogc) if "Pseudo" not in ogc else ogc
    second = re.sub(r',(ID|SCOPE|AREA|BBOX|MEMBER|REMARK)\[("[^"]*"|[^]"])*]', "", s.ExportToWkt(["FORMAT=WKT2_2015"]))
    return {
        "WKT": [s.ExportToWkt(["FORMAT=WKT1_ESRI"]), ogc, second],
        "Keys": [geokeys(s), geokeys(system(ogc))],
    }


def main():
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    every = sys.argv[1:] == ["all"]
    codes = IN_EVERY_FORM + BY_CODE
    if every:
        codes = [int(i.code) for i in osr.GetCRSInfoListFromDatabase("EPSG")
                 if i.type == osr.OSR_CRS_TYPE_PROJECTED and not i.deprecated]
    for code in codes:
        s = system(f"EPSG:{code}")
        try:
            record = {"Code": code, "Name": s.GetName(), "Points": points(s, 5 if every else 3)}
            if every or code in IN_EVERY_FORM:
                record.update(forms(s))
        except (TypeError, RuntimeError):
            print("GDAL cannot use", code, file=sys.stderr)
            continue
        print(json.dumps(record, separators=(",", ":")))


main()
