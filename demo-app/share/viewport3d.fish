# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_viewport3d_global_optspecs
    string join \n no-spin size= glyphs= color= quality= cell-aspect= shading= look= edges= cavity= shadows grid axes dimensions bounding-box labels check min-wall= only= hide= section= point-size= color-by= color-map= color-range= layer= one-layer coverage= yaw= pitch= fov= distance= fit= fit-outliers projection= up= background= lod= time= clip= joint= low-bandwidth allow-folder= h/help V/version
end

function __fish_viewport3d_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_viewport3d_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_viewport3d_using_subcommand
    set -l cmd (__fish_viewport3d_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c viewport3d -n "__fish_viewport3d_needs_command" -l size -d 'In cells; in square pixels for a PNG' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l glyphs -d 'The characters of the picture; auto is pixels in a browser whose terminal has them' -r -f -a "auto\t''
ascii\t''
half\t''
blocks\t''
sextant\t''
octant\t''
braille\t''
pixels\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l color -d 'How many colours' -r -f -a "auto\t''
truecolor\t''
256\t''
16\t''
none\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l quality -d 'How finely cells are sampled [default: balanced]' -r -f -a "fast\t''
balanced\t''
best\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l cell-aspect -d 'A cell\'s height over its width, in place of detection and the saved calibration' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l shading -d 'What is drawn of the mesh [default: smooth]' -r -f -a "smooth\t''
flat\t''
unlit\t''
normals\t''
wireframe\t''
points\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l look -d 'The style of lit surfaces [default: studio]' -r -f -a "studio\t''
clay\t''
toon\t''
x-ray\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l edges -d 'Lines over the surface [default: none]' -r -f -a "none\t''
outlines\t''
polygons\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l cavity -d 'Whether holes and creases are darkened [default: on]' -r -f -a "on\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l min-wall -d 'With --check, also show walls thinner than this, in millimetres, or in the units of a file that names none' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l only -d 'Show only this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l hide -d 'Hide this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l section -d 'Keep what is below a plane: z=12.5 in the file\'s coordinates, or z=50%' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l point-size -d 'The diameter of points, in eighths of a cell\'s width, or in pixels of a PNG [default: by their density]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l color-by -d 'Colour by height, or by one of the attributes that `info` lists' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l color-map -d 'The colours for --color-by [default: viridis], or for the distances of `diff`' -r -f -a "viridis\t''
plasma\t''
inferno\t''
magma\t''
cividis\t''
turbo\t''
heat\t''
ocean\t''
diverging\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l color-range -d 'The values at the ends of the colour map, the same for each file [default: each file\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l layer -d 'Show G-code up to this layer, counted from 1' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l coverage -d 'Inclusive keeps thin parts in a tiny pane [default: exact]' -r -f -a "exact\t''
inclusive\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l yaw -d 'Around the up axis [default: 30]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l pitch -d 'Above the horizon [default: 20]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l fov -d 'The vertical field of view [default: 35]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l distance -d 'From the eye to the centre, in model units [default: fitted]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l fit -d 'Which motions the fitted view leaves room for [default: turntable; view for `render` in up to 16 rows]' -r -f -a "turntable\t''
sphere\t''
view\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l projection -d 'How depth affects size [default: perspective]' -r -f -a "perspective\t''
orthographic\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l up -d 'The axis that points up [default: the file\'s own, or the custom of its format]' -r -f -a "y\t''
z\t''
x\t''
-x\t''
-y\t''
-z\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l background -d '[default: the terminal\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l lod -d 'Whether coarser copies stand in for large meshes [default: auto]' -r -f -a "auto\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l time -d 'The position in the animation' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l clip -d 'Which animation: its name, or its number from 0 as `info` lists it' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l joint -d 'Set a robot\'s joint, in degrees, or metres if it slides; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l allow-folder -d 'Let models use textures and other files from below this folder, besides their own project; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l no-spin -d 'Start with the model still; Space sets it going'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l shadows -d 'Cast shadows from the main light, also on the ground under the grid'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l grid -d 'Show the ground grid'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l axes -d 'Show the directions of the axes'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l dimensions -d 'Show the size along each axis'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l bounding-box -d 'Show the box around the model'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l labels -d 'Show the names of the parts'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l check -d 'Show defects, shells and overhangs, as `check` finds them'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l one-layer -d 'Show that layer alone'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l fit-outliers -d 'Fit the view to everything, even a few stray points far from the rest'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -l low-bandwidth -d 'Send far fewer bytes, for slow links'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -s V -l version -d 'Print version'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "render" -d 'Print one frame, or save it as a PNG'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "check" -d 'Find holes and other defects that spoil a print'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "diff" -d 'Show how one model differs from another'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "info" -d 'Print facts about a model'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "calibrate" -d 'Make shapes true in this terminal, and pick its glyphs'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "doctor" -d 'Print what was detected about this terminal, and from where'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "bench" -d 'Time the frames of a spinning model, and count their bytes'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "samples" -d 'Write the built-in samples as files'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "completions" -d 'Print completions for a shell'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "man" -d 'Print the man page'
complete -c viewport3d -n "__fish_viewport3d_needs_command" -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -s o -l output -d 'Write to NAME.png or NAME.gif, or as text to NAME.ans or NAME.txt; - prints a PNG' -r -F
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l turntable -d 'Draw N frames of one turn, as an animated GIF or PNG' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l size -d 'In cells; in square pixels for a PNG' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l glyphs -d 'The characters of the picture; auto is pixels in a browser whose terminal has them' -r -f -a "auto\t''
ascii\t''
half\t''
blocks\t''
sextant\t''
octant\t''
braille\t''
pixels\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l color -d 'How many colours' -r -f -a "auto\t''
truecolor\t''
256\t''
16\t''
none\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l quality -d 'How finely cells are sampled [default: balanced]' -r -f -a "fast\t''
balanced\t''
best\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l cell-aspect -d 'A cell\'s height over its width, in place of detection and the saved calibration' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l shading -d 'What is drawn of the mesh [default: smooth]' -r -f -a "smooth\t''
flat\t''
unlit\t''
normals\t''
wireframe\t''
points\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l look -d 'The style of lit surfaces [default: studio]' -r -f -a "studio\t''
clay\t''
toon\t''
x-ray\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l edges -d 'Lines over the surface [default: none]' -r -f -a "none\t''
outlines\t''
polygons\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l cavity -d 'Whether holes and creases are darkened [default: on]' -r -f -a "on\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l min-wall -d 'With --check, also show walls thinner than this, in millimetres, or in the units of a file that names none' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l only -d 'Show only this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l hide -d 'Hide this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l section -d 'Keep what is below a plane: z=12.5 in the file\'s coordinates, or z=50%' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l point-size -d 'The diameter of points, in eighths of a cell\'s width, or in pixels of a PNG [default: by their density]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l color-by -d 'Colour by height, or by one of the attributes that `info` lists' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l color-map -d 'The colours for --color-by [default: viridis], or for the distances of `diff`' -r -f -a "viridis\t''
plasma\t''
inferno\t''
magma\t''
cividis\t''
turbo\t''
heat\t''
ocean\t''
diverging\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l color-range -d 'The values at the ends of the colour map, the same for each file [default: each file\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l layer -d 'Show G-code up to this layer, counted from 1' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l coverage -d 'Inclusive keeps thin parts in a tiny pane [default: exact]' -r -f -a "exact\t''
inclusive\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l yaw -d 'Around the up axis [default: 30]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l pitch -d 'Above the horizon [default: 20]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l fov -d 'The vertical field of view [default: 35]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l distance -d 'From the eye to the centre, in model units [default: fitted]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l fit -d 'Which motions the fitted view leaves room for [default: turntable; view for `render` in up to 16 rows]' -r -f -a "turntable\t''
sphere\t''
view\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l projection -d 'How depth affects size [default: perspective]' -r -f -a "perspective\t''
orthographic\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l up -d 'The axis that points up [default: the file\'s own, or the custom of its format]' -r -f -a "y\t''
z\t''
x\t''
-x\t''
-y\t''
-z\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l background -d '[default: the terminal\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l lod -d 'Whether coarser copies stand in for large meshes [default: auto]' -r -f -a "auto\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l time -d 'The position in the animation' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l clip -d 'Which animation: its name, or its number from 0 as `info` lists it' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l joint -d 'Set a robot\'s joint, in degrees, or metres if it slides; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l allow-folder -d 'Let models use textures and other files from below this folder, besides their own project; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l views -d 'Draw the top, front, side and isometric views on one sheet, at one scale'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l shadows -d 'Cast shadows from the main light, also on the ground under the grid'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l grid -d 'Show the ground grid'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l axes -d 'Show the directions of the axes'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l dimensions -d 'Show the size along each axis'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l bounding-box -d 'Show the box around the model'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l labels -d 'Show the names of the parts'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l check -d 'Show defects, shells and overhangs, as `check` finds them'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l one-layer -d 'Show that layer alone'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l fit-outliers -d 'Fit the view to everything, even a few stray points far from the rest'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -l low-bandwidth -d 'Send far fewer bytes, for slow links'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand render" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand check" -l up -d 'The axis that the printer builds along [default: the file\'s own, or the custom of its format]' -r -f -a "y\t''
z\t''
x\t''
-x\t''
-y\t''
-z\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand check" -l min-wall -d 'Also find walls thinner than this, in millimetres, or in the units of a file that names none' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand check" -l allow-folder -d 'Let models use textures and other files from below this folder, besides their own project; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand check" -l json -d 'Print one line of JSON for each'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand check" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -s o -l output -d 'Write a picture, as `render` does' -r -F
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l size -d 'In cells; in square pixels for a PNG' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l glyphs -d 'The characters of the picture; auto is pixels in a browser whose terminal has them' -r -f -a "auto\t''
ascii\t''
half\t''
blocks\t''
sextant\t''
octant\t''
braille\t''
pixels\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l color -d 'How many colours' -r -f -a "auto\t''
truecolor\t''
256\t''
16\t''
none\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l quality -d 'How finely cells are sampled [default: balanced]' -r -f -a "fast\t''
balanced\t''
best\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l cell-aspect -d 'A cell\'s height over its width, in place of detection and the saved calibration' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l shading -d 'What is drawn of the mesh [default: smooth]' -r -f -a "smooth\t''
flat\t''
unlit\t''
normals\t''
wireframe\t''
points\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l look -d 'The style of lit surfaces [default: studio]' -r -f -a "studio\t''
clay\t''
toon\t''
x-ray\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l edges -d 'Lines over the surface [default: none]' -r -f -a "none\t''
outlines\t''
polygons\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l cavity -d 'Whether holes and creases are darkened [default: on]' -r -f -a "on\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l min-wall -d 'With --check, also show walls thinner than this, in millimetres, or in the units of a file that names none' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l only -d 'Show only this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l hide -d 'Hide this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l section -d 'Keep what is below a plane: z=12.5 in the file\'s coordinates, or z=50%' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l point-size -d 'The diameter of points, in eighths of a cell\'s width, or in pixels of a PNG [default: by their density]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l color-by -d 'Colour by height, or by one of the attributes that `info` lists' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l color-map -d 'The colours for --color-by [default: viridis], or for the distances of `diff`' -r -f -a "viridis\t''
plasma\t''
inferno\t''
magma\t''
cividis\t''
turbo\t''
heat\t''
ocean\t''
diverging\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l color-range -d 'The values at the ends of the colour map, the same for each file [default: each file\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l layer -d 'Show G-code up to this layer, counted from 1' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l coverage -d 'Inclusive keeps thin parts in a tiny pane [default: exact]' -r -f -a "exact\t''
inclusive\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l yaw -d 'Around the up axis [default: 30]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l pitch -d 'Above the horizon [default: 20]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l fov -d 'The vertical field of view [default: 35]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l distance -d 'From the eye to the centre, in model units [default: fitted]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l fit -d 'Which motions the fitted view leaves room for [default: turntable; view for `render` in up to 16 rows]' -r -f -a "turntable\t''
sphere\t''
view\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l projection -d 'How depth affects size [default: perspective]' -r -f -a "perspective\t''
orthographic\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l up -d 'The axis that points up [default: the file\'s own, or the custom of its format]' -r -f -a "y\t''
z\t''
x\t''
-x\t''
-y\t''
-z\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l background -d '[default: the terminal\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l lod -d 'Whether coarser copies stand in for large meshes [default: auto]' -r -f -a "auto\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l time -d 'The position in the animation' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l clip -d 'Which animation: its name, or its number from 0 as `info` lists it' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l joint -d 'Set a robot\'s joint, in degrees, or metres if it slides; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l allow-folder -d 'Let models use textures and other files from below this folder, besides their own project; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l json -d 'Print the distances as JSON'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l exit-code -d 'Exit with 3 if they differ'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l side-by-side -d 'Show them side by side, instead of overlaid and coloured by distance'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l shadows -d 'Cast shadows from the main light, also on the ground under the grid'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l grid -d 'Show the ground grid'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l axes -d 'Show the directions of the axes'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l dimensions -d 'Show the size along each axis'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l bounding-box -d 'Show the box around the model'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l labels -d 'Show the names of the parts'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l check -d 'Show defects, shells and overhangs, as `check` finds them'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l one-layer -d 'Show that layer alone'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l fit-outliers -d 'Fit the view to everything, even a few stray points far from the rest'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -l low-bandwidth -d 'Send far fewer bytes, for slow links'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand diff" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand info" -l allow-folder -d 'Let models use textures and other files from below this folder, besides their own project; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand info" -l json -d 'Print JSON'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand info" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand calibrate" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand doctor" -l json -d 'Print JSON'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l frames -d 'How many frames, 2 degrees apart' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l threads -d 'How many threads share each frame' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l size -d 'In cells; in square pixels for a PNG' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l glyphs -d 'The characters of the picture; auto is pixels in a browser whose terminal has them' -r -f -a "auto\t''
ascii\t''
half\t''
blocks\t''
sextant\t''
octant\t''
braille\t''
pixels\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l color -d 'How many colours' -r -f -a "auto\t''
truecolor\t''
256\t''
16\t''
none\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l quality -d 'How finely cells are sampled [default: balanced]' -r -f -a "fast\t''
balanced\t''
best\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l cell-aspect -d 'A cell\'s height over its width, in place of detection and the saved calibration' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l shading -d 'What is drawn of the mesh [default: smooth]' -r -f -a "smooth\t''
flat\t''
unlit\t''
normals\t''
wireframe\t''
points\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l look -d 'The style of lit surfaces [default: studio]' -r -f -a "studio\t''
clay\t''
toon\t''
x-ray\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l edges -d 'Lines over the surface [default: none]' -r -f -a "none\t''
outlines\t''
polygons\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l cavity -d 'Whether holes and creases are darkened [default: on]' -r -f -a "on\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l min-wall -d 'With --check, also show walls thinner than this, in millimetres, or in the units of a file that names none' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l only -d 'Show only this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l hide -d 'Hide this part; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l section -d 'Keep what is below a plane: z=12.5 in the file\'s coordinates, or z=50%' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l point-size -d 'The diameter of points, in eighths of a cell\'s width, or in pixels of a PNG [default: by their density]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l color-by -d 'Colour by height, or by one of the attributes that `info` lists' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l color-map -d 'The colours for --color-by [default: viridis], or for the distances of `diff`' -r -f -a "viridis\t''
plasma\t''
inferno\t''
magma\t''
cividis\t''
turbo\t''
heat\t''
ocean\t''
diverging\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l color-range -d 'The values at the ends of the colour map, the same for each file [default: each file\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l layer -d 'Show G-code up to this layer, counted from 1' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l coverage -d 'Inclusive keeps thin parts in a tiny pane [default: exact]' -r -f -a "exact\t''
inclusive\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l yaw -d 'Around the up axis [default: 30]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l pitch -d 'Above the horizon [default: 20]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l fov -d 'The vertical field of view [default: 35]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l distance -d 'From the eye to the centre, in model units [default: fitted]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l fit -d 'Which motions the fitted view leaves room for [default: turntable; view for `render` in up to 16 rows]' -r -f -a "turntable\t''
sphere\t''
view\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l projection -d 'How depth affects size [default: perspective]' -r -f -a "perspective\t''
orthographic\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l up -d 'The axis that points up [default: the file\'s own, or the custom of its format]' -r -f -a "y\t''
z\t''
x\t''
-x\t''
-y\t''
-z\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l background -d '[default: the terminal\'s own]' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l lod -d 'Whether coarser copies stand in for large meshes [default: auto]' -r -f -a "auto\t''
off\t''"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l time -d 'The position in the animation' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l clip -d 'Which animation: its name, or its number from 0 as `info` lists it' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l joint -d 'Set a robot\'s joint, in degrees, or metres if it slides; may be repeated' -r
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l allow-folder -d 'Let models use textures and other files from below this folder, besides their own project; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l json -d 'Print JSON'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l shadows -d 'Cast shadows from the main light, also on the ground under the grid'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l grid -d 'Show the ground grid'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l axes -d 'Show the directions of the axes'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l dimensions -d 'Show the size along each axis'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l bounding-box -d 'Show the box around the model'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l labels -d 'Show the names of the parts'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l check -d 'Show defects, shells and overhangs, as `check` finds them'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l one-layer -d 'Show that layer alone'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l fit-outliers -d 'Fit the view to everything, even a few stray points far from the rest'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -l low-bandwidth -d 'Send far fewer bytes, for slow links'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand bench" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand samples" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand completions" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand man" -s h -l help -d 'Print help'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "render" -d 'Print one frame, or save it as a PNG'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "check" -d 'Find holes and other defects that spoil a print'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "diff" -d 'Show how one model differs from another'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "info" -d 'Print facts about a model'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "calibrate" -d 'Make shapes true in this terminal, and pick its glyphs'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "doctor" -d 'Print what was detected about this terminal, and from where'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "bench" -d 'Time the frames of a spinning model, and count their bytes'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "samples" -d 'Write the built-in samples as files'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "completions" -d 'Print completions for a shell'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "man" -d 'Print the man page'
complete -c viewport3d -n "__fish_viewport3d_using_subcommand help; and not __fish_seen_subcommand_from render check diff info calibrate doctor bench samples completions man help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
